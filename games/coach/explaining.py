"""Picking the most telling true sentence about why one move was better than another."""

from collections.abc import Iterator
from dataclasses import replace

from games.bots.memory import known_hands
from games.bots.reasons import nearly_out
from games.bots.sight import fits_a_meld, is_loner, points_gained
from games.rummy import Add, Call, Card, Cards, Discard, Draw, End, Lay, Meld, Move, SeatView, Take
from games.rummy.judge import debt_of, depth_of
from games.rummy.lays import Hand
from games.rummy.melds import LARGEST_SET, LONGEST_RUN, new_meld
from games.rummy.scoring import hand_points, points

from .outlook import outlook
from .reasons import Because, Remark

_AS_IT_HAPPENED = {
    Because.TAKE_WOULD_LAY: Because.TAKE_LET_LAY,
    Because.PILE_WOULD_LAY: Because.PILE_LET_LAY,
}


def explain_mistake(view: SeatView, better: Move, worse: Move) -> Remark:
    match better:
        case Call(card):
            return Remark(Because.CALL, (card.held,))
        case Take():
            return _too_deep(view, better, worse) or _for_take(view, better)
        case Draw():
            return _too_deep(view, better, worse) or Remark(Because.PILE_COULD_WAIT)
        case End():
            return _too_deep(view, better, worse) or Remark(Because.TIME_TO_END)
        case Lay() | Add():
            return _for_lay(view, better, worse)
        case Discard(card) if isinstance(worse, Discard):
            return next(_for_discard(view, card, worse.card))
        case Discard(card):
            assert isinstance(worse, Lay | Add)
            return _for_waiting(view, card, worse)


def explain_success(view: SeatView, made: Move, worse: Move) -> Remark:
    remark = explain_mistake(view, made, worse)
    return replace(remark, reason=_AS_IT_HAPPENED.get(remark.reason, remark.reason))


def _too_deep(view: SeatView, better: Take | Draw | End, worse: Move) -> Remark | None:
    """If `worse` is the deeper take, and leaves more points in hand after laying out."""
    if not isinstance(worse, Take):
        return None
    depth, left = depth_of(view.pile, worse), view.hand
    if isinstance(better, Take):
        if depth_of(view.pile, better) > depth:
            return None
        left = outlook(view, better).left
    burden = hand_points(view.rules, outlook(view, worse).left) - hand_points(view.rules, left)
    if depth > 1 and burden > 0:
        return Remark(Because.TOO_DEEP, (view.pile[-depth],), points=burden)
    return None


def _for_take(view: SeatView, take: Take) -> Remark:
    depth = depth_of(view.pile, take)
    picked, laid = (view.pile[-depth],), outlook(view, take).laid
    if not debt_of(view, depth):
        return Remark(Because.FREE_CARD, picked)
    if view.rules.whole_pile:
        return Remark(Because.PILE_WOULD_LAY, points=laid)
    return Remark(Because.TAKE_WOULD_LAY, picked, points=laid)


def _for_lay(view: SeatView, lay: Lay | Add, worse: Move) -> Remark:
    cards, ahead = _held(lay), outlook(view, lay)
    instead = outlook(view, worse) if isinstance(worse, Lay | Add) else None
    if ahead.goes_out and not (instead.goes_out if instead else len(view.hand) == 1):
        return Remark(Because.WAY_OUT, cards)
    if instead and ahead.laid > instead.laid:
        return Remark(Because.LAYS_MORE, cards, points=ahead.laid)
    if isinstance(lay, Add):
        meld = view.melds[lay.meld - 1]
        return _fitted(
            view, cards, meld, Because.FITTED_OWN, Because.FITTED_RUN, Because.FITTED_SET
        )
    if not instead and (threat := nearly_out(view)):
        return Remark(Because.LAY_IN_TIME, seat=threat)
    if not instead and view.stock_size < view.seats:
        return Remark(Because.LAY_BEFORE_END)
    return Remark(Because.SCORES, cards, points=points_gained(view, lay))


def _for_waiting(view: SeatView, throw: Card, lay: Lay | Add) -> Remark:
    if len(lay.cards) >= len(view.hand) - 1 and len(view.hand) > 1:
        return Remark(Because.STAY_IN)
    if _melds_with(view, throw, view.hand):
        return Remark(Because.BAIT, (throw,))
    if isinstance(lay, Lay) and _has_room(new_meld(view.rules, view.turn, lay.cards)):
        return Remark(Because.HOLD_BACK, _held(lay))
    if throw not in _held(lay):
        return Remark(Because.KEEP_OPTIONS, _held(lay))
    return Remark(Because.LEAST_MISSED, (throw,))


def _for_discard(view: SeatView, throw: Card, keep: Card) -> Iterator[Remark]:
    """What tells the two cards apart, the most telling first."""

    def only_keep_melds_with(cards: Cards) -> bool:
        return _melds_with(view, keep, cards) and not _melds_with(view, throw, cards)

    if not fits_a_meld(view, throw):
        for meld in view.melds:
            if Hand(view.rules, (keep,)).can_add({keep}, meld, 1):
                yield _fitted(
                    view, (keep,), meld, Because.FEEDS_OWN, Because.FEEDS_RUN, Because.FEEDS_SET
                )
    for seat, known in enumerate(known_hands(view), start=1):
        if seat != view.seat and only_keep_melds_with(known):
            yield Remark(Because.FEEDS_HAND, (keep,), seat)
    if only_keep_melds_with(view.pile):
        yield Remark(Because.FEEDS_PILE, (keep,))
    if only_keep_melds_with(view.hand):
        yield Remark(Because.BREAKS_MELD, (keep,))
    if _melds_with(view, throw, view.hand):
        yield Remark(Because.BAIT, (throw,))
    cost = points(view.rules, throw)
    if cost > points(view.rules, keep) and (threat := nearly_out(view)):
        yield Remark(Because.SHED_POINTS, (throw,), threat, cost)
    if is_loner(view, throw) and not is_loner(view, keep):
        yield Remark(Because.LONER, (throw,))
    yield Remark(Because.LEAST_MISSED, (throw,))


def _fitted(
    view: SeatView, cards: Cards, meld: Meld, own: Because, run: Because, group: Because
) -> Remark:
    if meld.owner == view.seat:
        return Remark(own, cards)
    return Remark(run if meld.is_run else group, cards, meld.owner)


def _melds_with(view: SeatView, card: Card, cards: Cards) -> bool:
    return Hand(view.rules, cards if card in cards else (*cards, card)).can_meld({card})


def _has_room(meld: Meld) -> bool:
    return len(meld.cards) < (LONGEST_RUN if meld.is_run else LARGEST_SET)


def _held(lay: Lay | Add) -> Cards:
    return tuple(card.held for card in lay.cards)
