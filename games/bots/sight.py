"""What a player sees at a glance: partners, cards that fit, and the biggest lay."""

from collections.abc import Iterable

from games.rummy import Add, Call, Card, Cards, Draw, End, Lay, SeatView
from games.rummy.cards import ACE, HIGH_ACE
from games.rummy.judge import melds_after
from games.rummy.lays import Hand
from games.rummy.rules import Rules
from games.rummy.scoring import hand_points, laid_points


def draw_or_end(view: SeatView) -> Draw | End:
    return Draw() if view.stock_size else End()


def gap(rules: Rules, one: Card, other: Card) -> int:
    """How far apart two ranks lie in a run, with an ace at its nearer end."""
    low, high = sorted((one.rank, other.rank))
    if low == ACE and rules.top_of_run == HIGH_ACE:
        return min(high - low, HIGH_ACE - high)
    return high - low


def partners(rules: Rules, card: Card, cards: Iterable[Card]) -> list[Card]:
    """The cards of the same rank, or within two in the same suit."""
    return [
        other
        for other in dict.fromkeys(cards)
        if other != card
        and (other.rank == card.rank or (other.suit == card.suit and gap(rules, card, other) <= 2))
    ]


def is_loner(view: SeatView, card: Card) -> bool:
    return not card.joker and not partners(view.rules, card, view.hand)


def fits_a_meld(view: SeatView, card: Card) -> bool:
    alone = Hand(view.rules, (card,))
    return any(alone.can_add({card}, meld, 1) for meld in view.melds)


def layable(view: SeatView, cards: Cards) -> Cards:
    """Those of `cards` that some move could lay, though perhaps not all of them together."""
    hand = Hand(view.rules, cards)
    melds = view.melds if view.may_add else ()
    return tuple(
        card
        for card in cards
        if hand.can_meld({card}) or any(hand.can_add({card}, meld, len(cards)) for meld in melds)
    )


def points_gained(view: SeatView, lay: Lay | Add | Call) -> int:
    before = laid_points(view.rules, view.melds, view.seats)
    return sum(laid_points(view.rules, melds_after(view, lay), view.seats)) - sum(before)


def size(view: SeatView, lay: Lay | Add) -> tuple[int, int]:
    """A key that sorts lays by their cards, and then by their points."""
    return len(lay.cards), hand_points(view.rules, lay.cards)
