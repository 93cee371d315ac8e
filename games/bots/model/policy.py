"""Choosing a move by what a network thinks of the position that it leads to.

A value is the points that the seat on turn can expect to gain from here to the round's end, less
the average of the others' gains. `describe_turn` must have been called since the last draw.
"""

from typing import NamedTuple

from .bits import count, lowest
from .features import AFTER_DISCARD, BEFORE_DISCARD, BEFORE_DRAW, describe_choice
from .layout import Layout, layout_of, size, without
from .moves import debt, discardable, is_free, weight
from .network import Network, respond
from .plans import EXTENTS, RUNS_FIRST, WAYS, laid_out, paid
from .table import ModelTable, partner_of, unseen_by, worth

POINTS_PER_OUTPUT = 50.0
IMPOSSIBLE = -1e9
STAKE = 60.0  # what winning or losing the whole game adds to the value of ending a round
OPENING_HASTE = 2.0  # the networks do not know that a meld can open the pile
OPEN = -1


class Opening(NamedTuple):
    """How a turn goes on, in the model's terms. What is OPEN is left to the policy."""

    depth: int = OPEN
    plan: int = OPEN
    card: int = OPEN


def judged(
    table: ModelTable, network: Network, layout: Layout, pile_size: int, moment: int
) -> float:
    if size(layout) <= (1 if moment == BEFORE_DISCARD else 0):
        return ending_value(table, layout.points, table.out_bonus)
    describe_choice(table, table.turn, layout, pile_size, moment)
    return layout.points + POINTS_PER_OUTPUT * respond(network, table.inputs)


def ending_value(table: ModelTable, laid: int, rest: int) -> float:
    """The value of ending the round now, having laid `laid` and scoring `rest` for the hand."""
    seat, partner, value = table.turn, partner_of(table, table.turn), float(laid + rest)
    mine, best_other = table.totals[seat] + table.laid[seat] + value, IMPOSSIBLE
    for other in range(table.seats):
        if other != seat:
            value -= weight(table, seat, other) * _likely_left(table, other)
        if other == partner != seat:
            mine += table.laid[other] - _likely_left(table, other)
        elif other != seat:
            best_other = max(best_other, _likely_total(table, other))
    return value + stake(table, mine, best_other)


def _likely_left(table: ModelTable, other: int) -> float:
    """The points in another's hand, as the seat on turn would guess them."""
    unseen, known = unseen_by(table, table.turn), table.known[other]
    average = worth(table, unseen) / max(1, count(unseen))
    return worth(table, known) + average * (table.held[other] - count(known))


def _likely_total(table: ModelTable, other: int) -> float:
    partner = partner_of(table, other)
    total = table.totals[other] + table.laid[other] - _likely_left(table, other)
    return total + (table.laid[partner] - _likely_left(table, partner) if partner != other else 0)


def stake(table: ModelTable, mine: float, best_other: float) -> float:
    """What it is worth, beyond the points, that a round ends on these totals."""
    if not table.target or max(mine, best_other) < table.target or mine == best_other:
        return 0.0
    return STAKE if mine > best_other else -STAKE


def draw_value(table: ModelTable, network: Network, depth: int) -> float:
    """The value of taking `depth` cards; for 0, of drawing from the stock or ending the round."""
    is_shut = not table.may_take[table.turn] or (table.whole_pile and depth < table.pile_size)
    if depth and is_shut and not is_free(table, depth):
        return IMPOSSIBLE
    layout = layout_of(table, table.turn, depth)
    if depth:
        pile_size = table.pile_size - depth
        return best_plan(table, network, layout, debt(table, depth), pile_size, 0.0)[1]
    if table.stock_size:
        return judged(table, network, layout, table.pile_size, BEFORE_DRAW)
    return ending_value(table, 0, -worth(table, layout.hand) - worth(table, layout.twins))


def best_draw(table: ModelTable, network: Network, greed: float) -> int:
    """`greed` is a taste for the pile, in points for each card taken."""
    best, best_value = 0, IMPOSSIBLE / 2
    for depth in range(table.pile_size, -1, -1):
        if depth == 0 and best == 0:
            break  # there is nothing to compare it with
        value = draw_value(table, network, depth) + greed * depth
        if value > best_value:
            best, best_value = depth, value
    return best


def needed_haste(table: ModelTable) -> float:
    return 0.0 if table.may_take[table.turn] else OPENING_HASTE


def best_plan(
    table: ModelTable, network: Network, start: Layout, owed: int, pile_size: int, haste: float
) -> tuple[Layout, float]:
    """`haste` is a taste for laying out, as a share of the points laid."""
    best, best_value, tried = start, IMPOSSIBLE, 0
    for way in range(WAYS if owed else 1):
        settled = paid(table, start, owed, way) if owed else start
        if owed and not settled.first:
            continue
        for extent in range(EXTENTS):
            layout = laid_out(table, settled, extent)
            if _is_new(table, layout, tried):
                tried += 1
                value = judged(table, network, layout, pile_size, BEFORE_DISCARD)
                value += haste * layout.points
                if value > best_value:
                    best, best_value = layout, value
            if extent == RUNS_FIRST and layout.points == settled.points:
                break  # nothing more can be laid
    return best, best_value


def discard_value(table: ModelTable, network: Network, layout: Layout, card: int) -> float:
    table.pile[table.pile_size] = card
    return judged(table, network, without(layout, card), table.pile_size + 1, AFTER_DISCARD)


def best_discard(table: ModelTable, network: Network) -> int:
    layout = layout_of(table, table.turn, 0)
    best, best_value, left = 0, IMPOSSIBLE, discardable(table, layout)
    while left:
        card = lowest(left)
        left ^= card
        value = discard_value(table, network, layout, card)
        if value > best_value:
            best, best_value = card, value
    return best


def _is_new(table: ModelTable, layout: Layout, tried: int) -> bool:
    """Whether no plan among the first `tried` left the same hand. Notes this one."""
    table.tried[tried] = layout.hand
    index = 0
    while table.tried[index] != layout.hand:
        index += 1
    return index == tried
