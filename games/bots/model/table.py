"""A round as plain numbers, changed in place. Seats count from 0, and cards are bits."""

from dataclasses import dataclass, field

from .bits import count

MOST_SEATS, MOST_CARDS = 8, 108
POINT_BITS = 5
INPUTS = 112
PLANS = 18  # ways to pay a debt, times extents of laying out

DRAWING, PLAYING, OVER = range(3)


_for_each_seat = ([0] * MOST_SEATS).copy
_for_each_card = ([0] * MOST_CARDS).copy


@dataclass(slots=True)
class ModelTable:
    # The rules.
    seats: int = 0
    places: int = 0  # where cards may lie in runs
    # For each binary digit, the cards whose points have it.
    point_bits: list[int] = field(default_factory=lambda: [0] * POINT_BITS)
    low_ace_loss: int = 0
    out_bonus: int = 0
    whole_pile: int = 0
    rummy_call: int = 0
    take_needs_meld: int = 0
    free_turns: int = 0  # the top card is free for so many idle turns
    must_discard: int = 0
    sides: int = 0  # as many as the seats, unless there are partners
    target: int = 0  # 0 to play for the round's points alone

    # The turn.
    turn: int = 0
    step: int = DRAWING
    owed: int = 0
    kept: int = 0
    took: int = 0  # whether this turn began at the pile
    idle_turns: int = 0

    # What everyone sees. Of melds, only the room that they have left matters.
    pile: list[int] = field(default_factory=_for_each_card)
    pile_size: int = 0
    stock_size: int = 0
    above: int = 0  # the places just above runs
    below: int = 0
    gaps: int = 0  # the cards that sets lack
    unshown: int = 0  # never yet face up
    unshown_twins: int = 0
    totals: list[int] = field(default_factory=_for_each_seat)
    laid: list[int] = field(default_factory=_for_each_seat)  # points, less any fines
    held: list[int] = field(default_factory=_for_each_seat)  # cards
    may_add: list[int] = field(default_factory=_for_each_seat)
    may_take: list[int] = field(default_factory=_for_each_seat)

    # What everyone can remember of each seat.
    known: list[int] = field(default_factory=_for_each_seat)  # taken and still held
    thrown: list[int] = field(default_factory=_for_each_seat)
    last_thrown: list[int] = field(default_factory=_for_each_seat)
    passed: list[int] = field(default_factory=_for_each_seat)  # the pile that it last left
    volunteered: list[int] = field(default_factory=_for_each_seat)  # cards laid after a draw
    takes: list[int] = field(default_factory=_for_each_seat)
    news: list[int] = field(default_factory=_for_each_seat)  # laid since its last turn

    # Secrets. A seat knows only its own hand; a rollout fills in the rest by guessing.
    hands: list[int] = field(default_factory=_for_each_seat)
    twins: list[int] = field(default_factory=_for_each_seat)  # second copies
    stock: list[int] = field(default_factory=_for_each_card)  # the top card last

    # Room to work in, so that compiled code need not allocate.
    inputs: list[float] = field(default_factory=lambda: [0.0] * INPUTS)
    tried: list[int] = field(default_factory=lambda: [0] * PLANS)


def worth(table: ModelTable, cards: int) -> int:
    digits = table.point_bits
    return (
        count(cards & digits[0])
        + 2 * count(cards & digits[1])
        + 4 * count(cards & digits[2])
        + 8 * count(cards & digits[3])
        + 16 * count(cards & digits[4])
    )


def next_seat(table: ModelTable, seat: int) -> int:
    return seat + 1 if seat + 1 < table.seats else 0


def partner_of(table: ModelTable, seat: int) -> int:
    """A seat with no partner is its own."""
    return (seat + table.sides) % table.seats


def top_of_pile(table: ModelTable, depth: int) -> int:
    cards = 0
    for index in range(table.pile_size - depth, table.pile_size):
        cards |= table.pile[index]
    return cards


def unseen_by(table: ModelTable, seat: int) -> int:
    return table.unshown & ~(table.hands[seat] & ~table.known[seat]) | table.unshown_twins
