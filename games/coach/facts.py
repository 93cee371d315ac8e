"""Facts that explain a part of a difference. Each is true of one move and false of the other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from games.bots.memory import unseen_cards
from games.bots.sight import fits_a_meld
from games.rummy import Add, Call, Card, Cards, Draw, End, Lay, SeatView, Take
from games.rummy.layouts import TooManyLayoutsError
from games.rummy.lays import Hand
from games.rummy.scoring import points

from .contrast import Contrast, Line
from .remarks import Remark
from .sentences import Because

NOTABLE = 10  # points


def fact_behind(part: Because, pair: Contrast) -> Remark | None:
    if isinstance(pair.better.move, Call) or isinstance(pair.worse.move, Call):
        return None  # the turn is still to come after a call, so nothing follows from one
    for fact in FACTS[part]:
        with suppress(TooManyLayoutsError):
            if remark := fact(pair):
                return remark
    return None


def _goes_out(pair: Contrast) -> Remark | None:
    if isinstance(pair.better.move, Draw | End) or not pair.better.may_go_out:
        return None
    if isinstance(pair.worse.move, Draw):  # a lucky card might do it too
        view = pair.view
        if any(_goes_out_with(view, card) for card in set(unseen_cards(view))):
            return None
    return None if pair.worse.may_go_out else pair.of_better(Because.GOES_OUT)


def _goes_out_with(view: SeatView, card: Card) -> bool:
    return Line(replace(view, hand=tuple(sorted((*view.hand, card)))), Draw()).may_go_out


def _lays_more(pair: Contrast) -> Remark | None:
    better, worse = pair.better, pair.worse
    if not isinstance(better.move, Take | Lay | Add) or worse.discard:
        return None
    more, less = better.most_points, worse.most_points
    reason = Because.TAKE_SCORES if isinstance(worse.move, Draw | End) else Because.LAYS_MORE
    return pair.of_better(reason, points=more, count=less) if more > less else None


def _bait(pair: Contrast) -> Remark | None:
    held, also_held = (
        line.partners_of_discard(line.after.hand) for line in (pair.better, pair.worse)
    )
    return pair.of_better(Because.BAIT, cards=held) if held and not also_held else None


def _loses_key(pair: Contrast) -> Remark | None:
    if not (pair.better.discard and isinstance(pair.worse.move, Lay | Add)):
        return None
    seat = pair.view.seat
    kept, left = (line.within_reach(seat, line.after.hand) for line in (pair.better, pair.worse))
    lost = [card for card in pair.view.pile if card in kept - left]
    return pair.of_worse(Because.LOSES_KEY, cards=(lost[0],)) if lost else None


def _breaks_pair(pair: Contrast) -> Remark | None:
    if not (pair.worse.discard and pair.better.discard):
        return None
    broken, also_broken = (_pair_with(line, line.after.hand) for line in (pair.worse, pair.better))
    if not broken or also_broken or pair.worse.discard in pair.worse.after.hand:  # a twin stays
        return None
    return pair.of_worse(Because.BREAKS_PAIR, cards=tuple(sorted((*broken, pair.worse.discard))))


def _pair_with(line: Line, cards: Cards) -> Cards:
    """One of `cards` that makes a meld with the discard and a card that has not been seen."""
    unseen = set(unseen_cards(line.view))
    for card in cards:
        if any(line.partners_of_discard((card, third)) for third in unseen if not third.joker):
            return (card,)
    return ()


def _ends_round(pair: Contrast) -> Remark | None:
    is_only_one = pair.worse.must_go_out and not pair.better.must_go_out
    return pair.of_worse(Because.ENDS_ROUND) if is_only_one else None


def _too_deep(pair: Contrast) -> Remark | None:
    if not (isinstance(pair.worse.move, Take) and isinstance(pair.better.move, Draw | End | Take)):
        return None
    before = Line(pair.view, Draw()).least_left
    burden, other_burden = (line.least_left - before for line in (pair.worse, pair.better))
    is_heavier = burden >= max(other_burden, 0) + NOTABLE
    return pair.of_worse(Because.TOO_DEEP, points=burden) if is_heavier else None


def _takes_early(pair: Contrast) -> Remark | None:
    owed = pair.worse.after.owed
    if not (isinstance(pair.better.move, Draw) and len(owed) == 1):
        return None
    return pair.of_worse(Because.TAKES_EARLY, cards=tuple(owed))


def _warns(pair: Contrast) -> Remark | None:
    if not (pair.better.discard and isinstance(pair.worse.move, Lay | Add)):
        return None
    left = len(pair.worse.after.hand) - 1  # after the discard
    if left < 1:
        return None
    return pair.of_worse(Because.WARNS, points=left, count=len(pair.better.after.hand))


def _holds_points(pair: Contrast) -> Remark | None:
    if not (pair.worse.discard and isinstance(pair.better.move, Lay | Add)):
        return None
    held = Line(pair.worse.after, Draw()).most_points
    return pair.of_worse(Because.HOLDS_POINTS, points=held) if held else None


def _keeps_costly(pair: Contrast) -> Remark | None:
    costly, cheap, rules = pair.better.discard, pair.worse.discard, pair.view.rules
    if not (costly and cheap) or points(rules, costly) <= points(rules, cheap):
        return None
    if costly in pair.better.after.hand:  # a twin stays after either move
        return None
    return pair.of_worse(Because.KEEPS_COSTLY, cards=(costly,), points=points(rules, costly))


def _opens(pair: Contrast) -> Remark | None:
    if not isinstance(pair.worse.move, Lay | Add):
        return None
    places = pair.worse.openings() - pair.better.openings()
    if not places:
        return None
    in_sight = {*pair.view.pile, *(card for _, known in pair.worse.opponents() for card in known)}
    opened = (min(places & in_sight or places),)
    for seat, _known in pair.worse.opponents():
        if pair.view.hand_sizes[seat - 1] == 1:
            return pair.of_worse(Because.OPENS_WAY_OUT, cards=opened, seat=seat)
    return pair.of_worse(Because.OPENS, cards=opened)


def _feeds_meld(pair: Contrast) -> Remark | None:
    view, card, other = pair.view, pair.worse.discard, pair.better.discard
    if not card or (other and fits_a_meld(view, other)):
        return None
    fitted = [meld for meld in view.melds if Hand(view.rules, (card,)).can_add({card}, meld, 1)]
    return pair.of_worse(Because.FEEDS_MELD, cards=fitted[0].cards) if fitted else None


def _feeds_hand(pair: Contrast) -> Remark | None:
    for seat, known in pair.worse.opponents():
        cards = pair.worse.partners_of_discard(known)
        if cards and not pair.better.partners_of_discard(known):
            return pair.of_worse(Because.FEEDS_HAND, cards=cards, seat=seat)
    return None


def _feeds_pile(pair: Contrast) -> Remark | None:
    cards, also = (line.partners_of_discard(pair.view.pile) for line in (pair.worse, pair.better))
    return pair.of_worse(Because.FEEDS_PILE, cards=cards) if cards and not also else None


def _pairs_in_pile(pair: Contrast) -> Remark | None:
    if not (pair.worse.discard and pair.better.discard):
        return None
    cards, also = (_pair_with(line, pair.view.pile) for line in (pair.worse, pair.better))
    return pair.of_worse(Because.PAIRS_IN_PILE, cards=cards) if cards and not also else None


def _leaves_pile(pair: Contrast) -> Remark | None:
    if not isinstance(pair.better.move, Take):
        return None
    for seat, known in pair.worse.opponents():
        taken = pair.worse.within_reach(seat, known) - set(pair.better.after.pile)
        if left := [card for card in pair.view.pile if card in taken]:
            return pair.of_worse(Because.LEAVES_PILE, cards=(left[0],), seat=seat)
    return None


Fact = Callable[[Contrast], Remark | None]
_GIFTS: list[Fact] = [_feeds_meld, _feeds_hand, _feeds_pile, _opens, _leaves_pile]

# For each part, the facts that can lie behind it, the most telling first.
FACTS: dict[Because, list[Fact]] = {
    Because.LAID: [
        _lays_more,
        _ends_round,
        _bait,
        _loses_key,
        _breaks_pair,
        _holds_points,
        _takes_early,
    ],
    Because.CAUGHT: [_goes_out, _too_deep, _holds_points, _keeps_costly],
    Because.THEY_LAID: [_goes_out, *_GIFTS, _pairs_in_pile],
    Because.THEY_WERE_CAUGHT: [_goes_out, _warns],
    Because.WENT_OUT: [_goes_out, _too_deep, _holds_points, _lays_more, _breaks_pair],
    Because.THEY_TOOK: [_goes_out, _lays_more, *_GIFTS, _pairs_in_pile],
    Because.THEY_WENT_OUT: [_goes_out, *_GIFTS],
}
