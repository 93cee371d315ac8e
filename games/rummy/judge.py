"""Whether a move is legal. That depends only on what its seat can see."""

from collections.abc import Set

from .cards import JOKER, Card, Cards
from .lays import Hand
from .melds import SHORTEST, Meld, extended, new_meld
from .moves import Add, Call, Discard, Draw, End, Lay, Move, Take
from .reasons import IllegalMove, Reason
from .rules import Rules
from .state import Gamble, Step
from .view import SeatView


def check(view: SeatView, move: Move) -> None:
    """Raise IllegalMove unless the viewer may make this move now."""
    if view.step is Step.OVER:
        raise IllegalMove(Reason.ROUND_OVER)
    if isinstance(move, Call):
        return _check_call(view, move)
    if not view.on_turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if isinstance(move, Draw | Take | End) != (view.step is Step.DRAW):
        raise IllegalMove(Reason.DRAW_FIRST if view.step is Step.DRAW else Reason.ALREADY_DRAWN)
    match move:
        case Draw() if not view.stock_size:
            raise IllegalMove(Reason.STOCK_EMPTY)
        case End() if view.stock_size:
            raise IllegalMove(Reason.STOCK_NOT_EMPTY)
        case Take():
            _check_take(view, depth_of(view.pile, move))
        case Lay() | Add():
            _check_lay(view, move)
        case Discard(card):
            _check_discard(view, card)


def refusal(view: SeatView, move: Move) -> IllegalMove | None:
    try:
        check(view, move)
    except IllegalMove as illegal:
        return illegal.with_traceback(None)  # which would keep every caller's variables alive
    return None


def depth_of(pile: Cards, take: Take) -> int:
    """The number of cards that a take names."""
    if not pile:
        raise IllegalMove(Reason.PILE_EMPTY)
    if take.card is None:
        return len(pile)
    for depth, card in enumerate(reversed(pile), start=1):
        if card == take.card and take.depth in (None, depth):
            return depth
    raise IllegalMove(Reason.NOT_IN_PILE, [take.card])


def debt_of(view: SeatView, depth: int) -> frozenset[Card]:
    """What is owed after taking `depth` cards."""
    if depth == 1 and view.top_card_is_free:
        return frozenset()
    return frozenset(view.pile if view.rules.takes_whole_pile else [view.pile[-depth]])


def can_settle(view: SeatView, depth: int) -> bool:
    """Whether one move could pay for a take of `depth` cards."""
    open_melds = view.melds if view.may_add else ()
    return can_pay(view.rules, view.hand + view.pile[-depth:], debt_of(view, depth), open_melds)


def gamble_of(view: SeatView, depth: int) -> Gamble | None:
    """Return how a legal take of `depth` cards turns out, if it is a gamble."""
    if not (view.pile_is_stacked and debt_of(view, depth)):
        return None
    return Gamble.WON if can_settle(view, depth) else Gamble.LOST


def settles(view: SeatView, move: Lay | Add) -> bool:
    if view.rules.take_needs_meld and isinstance(move, Add):
        return False
    if JOKER in view.owed and any(card.joker for card in move.cards):
        return True
    return not view.owed.isdisjoint(move.cards)


def melds_after(view: SeatView, move: Lay | Add | Call) -> tuple[Meld, ...]:
    assert view.seat is not None
    if isinstance(move, Lay):
        return (*view.melds, new_meld(view.rules, view.seat, move.cards))
    if not 1 <= move.meld <= len(view.melds):
        raise IllegalMove(Reason.NO_SUCH_MELD)
    cards = move.cards if isinstance(move, Add) else (move.card,)
    grown = extended(view.rules, view.melds[move.meld - 1], view.seat, cards)
    if not view.may_add:
        raise IllegalMove(Reason.OWN_MELD_FIRST)
    return (*view.melds[: move.meld - 1], grown, *view.melds[move.meld :])


def can_pay(rules: Rules, cards: Cards, owed: Set[Card], open_melds: tuple[Meld, ...]) -> bool:
    """Whether one move from this hand settles the debt."""
    hand = Hand(rules, cards)
    most = len(cards) - rules.must_discard
    if most >= SHORTEST and hand.can_meld(owed):
        return True
    return not rules.take_needs_meld and any(hand.can_add(owed, m, most) for m in open_melds)


def _check_take(view: SeatView, depth: int) -> None:
    owed = debt_of(view, depth)
    if not owed:
        return
    if not view.may_take:
        raise IllegalMove(Reason.OPEN_FIRST)
    if view.rules.takes_whole_pile and depth != len(view.pile):
        raise IllegalMove(Reason.WHOLE_PILE_ONLY)
    if not (view.pile_is_stacked or can_settle(view, depth)):
        reason = Reason.CANNOT_BE_LAID if len(owed) == 1 else Reason.NONE_CAN_BE_LAID
        raise IllegalMove(reason, sorted(owed))


def _check_lay(view: SeatView, move: Lay | Add) -> None:
    left = _hand_without(view, move.cards)
    melds = melds_after(view, move)
    if view.rules.must_discard and not left:
        raise IllegalMove(Reason.MUST_DISCARD)
    if not view.owed or settles(view, move):
        return
    at_once = view.rules.pile_card == "at_once"
    if not at_once and can_pay(view.rules, left, view.owed, melds):
        return
    if any(card.held in view.owed for card in move.cards):
        raise IllegalMove(Reason.NEEDS_NEW_MELD)
    raise _unpaid(view) if at_once else IllegalMove(Reason.STRANDS_OWED)


def _check_discard(view: SeatView, card: Card) -> None:
    if card not in view.hand:
        raise IllegalMove(Reason.NOT_IN_HAND, [card])
    if view.owed:
        raise _unpaid(view)
    if card == view.kept and len(set(view.hand)) > 1:
        raise IllegalMove(Reason.JUST_TAKEN, [card])


def _check_call(view: SeatView, call: Call) -> None:
    if not view.rules.rummy_call:
        raise IllegalMove(Reason.NO_CALLS)
    if view.seat is None:
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    if view.thrower is None or call.card.held != view.pile[-1]:
        raise IllegalMove(Reason.NOTHING_TO_CALL)
    if view.thrower == view.seat:
        raise IllegalMove(Reason.OWN_DISCARD)
    if view.thrower in view.side:
        raise IllegalMove(Reason.PARTNERS_DISCARD)
    melds_after(view, call)


def _hand_without(view: SeatView, cards: Cards) -> Cards:
    left = list(view.hand)
    for card in cards:
        try:
            left.remove(card.held)
        except ValueError:
            raise IllegalMove(Reason.NOT_IN_HAND, [card.held]) from None
    return tuple(left)


def _unpaid(view: SeatView) -> IllegalMove:
    return IllegalMove(
        Reason.OWED if len(view.owed) == 1 else Reason.ONE_IS_OWED, sorted(view.owed)
    )
