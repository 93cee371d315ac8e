"""The moves of the seat on turn, made on the table."""

from .bits import JOKERS, count
from .layout import Layout, add, add_joker, layout_of, size, without
from .table import DRAWING, OVER, PLAYING, ModelTable, next_seat, partner_of, top_of_pile, worth


def is_free(table: ModelTable, depth: int) -> bool:
    return depth == 1 and table.stock_size > 0 and table.idle_turns < table.free_turns


def debt(table: ModelTable, depth: int) -> int:
    if is_free(table, depth):
        return 0
    return top_of_pile(table, depth) if table.whole_pile else table.pile[table.pile_size - depth]


def draw(table: ModelTable, depth: int) -> None:
    """Take `depth` cards from the pile. For 0, draw from the stock or else end the round."""
    seat = table.turn
    table.step, table.took = PLAYING, min(depth, 1)
    if depth:
        taken, layout = top_of_pile(table, depth), layout_of(table, seat, depth)
        table.owed = debt(table, depth)
        table.kept = 0 if table.owed else taken
        table.hands[seat], table.twins[seat] = layout.hand, layout.twins
        table.held[seat] = size(layout)
        table.known[seat] |= taken
        table.takes[seat] += 1
        table.pile_size -= depth
        table.idle_turns += 1
    table.passed[seat] = top_of_pile(table, table.pile_size)
    if depth:
        return
    if not table.stock_size:
        table.step = OVER
        return
    table.stock_size -= 1
    table.idle_turns = 0
    give(table, seat, table.stock[table.stock_size])
    table.held[seat] += 1


def give(table: ModelTable, seat: int, card: int) -> None:
    table.twins[seat] |= table.hands[seat] & card
    table.hands[seat] |= card


def lay(table: ModelTable, layout: Layout) -> None:
    if not layout.first:
        return
    seat = table.turn
    if not table.took:
        table.volunteered[seat] += table.held[seat] - size(layout)
    for other in range(table.seats):
        table.news[other] |= table.hands[seat] & ~layout.hand
    if count(layout.first) >= 3:  # a new meld, or rarely a long add
        table.may_take[seat] = table.may_take[partner_of(table, seat)] = 1
    table.owed = 0
    _score(table, seat, layout)
    _part_with(table, seat, layout)


def discard(table: ModelTable, card: int) -> None:
    seat = table.turn
    table.thrown[seat] |= card
    table.last_thrown[seat], table.news[seat] = card, 0
    table.pile[table.pile_size] = card
    table.pile_size += 1
    table.turn, table.step, table.kept, table.owed = next_seat(table, seat), DRAWING, 0, 0
    _part_with(table, seat, without(layout_of(table, seat, 0), card))
    if table.rummy_call and table.step != OVER:
        _offer_call(table, seat, card)


def discardable(table: ModelTable, layout: Layout) -> int:
    return layout.hand & ~table.kept if layout.hand & ~table.kept else layout.hand


def round_score(table: ModelTable, seat: int) -> int:
    left = worth(table, table.hands[seat]) + worth(table, table.twins[seat])
    return table.laid[seat] - left + (0 if left else table.out_bonus)


def side_score(table: ModelTable, seat: int) -> int:
    partner = partner_of(table, seat)
    return round_score(table, seat) + (round_score(table, partner) if partner != seat else 0)


def weight(table: ModelTable, seat: int, other: int) -> float:
    """What a point of `other`'s does to the lead of `seat`'s side over the average of the rest."""
    return 1.0 if other % table.sides == seat % table.sides else -1 / (table.sides - 1)


def lead(table: ModelTable, seat: int) -> float:
    """The points that a seat's side has laid, less the average of the others'."""
    points = 0.0
    for other in range(table.seats):
        points += weight(table, seat, other) * table.laid[other]
    return points


def margin(table: ModelTable, seat: int) -> float:
    """A side's score for a finished round, less the average of the others'."""
    points = 0.0
    for other in range(table.seats):
        points += weight(table, seat, other) * round_score(table, other)
    return points


def _offer_call(table: ModelTable, thrower: int, card: int) -> None:
    caller, partner = table.turn, partner_of(table, thrower)
    while caller != thrower and (caller == partner or not table.may_add[caller]):
        caller = next_seat(table, caller)
    # The card is given a companion, since a call is no way of going out.
    alone = Layout(card, card, table.above, table.below, table.gaps, 1, 0, 0)
    called = add_joker(table, alone) if card & JOKERS else add(table, alone, card)
    if caller != thrower and called.first:
        table.pile_size -= 1
        _score(table, caller, called)


def _score(table: ModelTable, seat: int, layout: Layout) -> None:
    table.above, table.below, table.gaps = layout.above, layout.below, layout.gaps
    table.laid[seat] += layout.points
    table.may_add[seat] = table.may_add[partner_of(table, seat)] = 1
    table.idle_turns = 0


def _part_with(table: ModelTable, seat: int, left: Layout) -> None:
    gone = table.hands[seat] & ~left.hand | table.twins[seat] & ~left.twins
    shown = gone & ~table.known[seat]
    table.unshown = table.unshown & ~shown | table.unshown_twins & shown
    table.unshown_twins &= ~shown
    table.known[seat] &= ~gone
    table.hands[seat], table.twins[seat] = left.hand, left.twins
    table.held[seat] = size(left)
    if not left.hand:
        table.step = OVER
