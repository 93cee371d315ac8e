"""Playing guessed deals onward, with every seat following the policy on what it would see."""

from typing import Any

from ..model.features import describe_turn
from ..model.layout import layout_of
from ..model.moves import discard, draw, lay, lead, margin, round_score
from ..model.network import Network
from ..model.plans import planned
from ..model.policy import (
    IMPOSSIBLE,
    OPEN,
    Opening,
    best_discard,
    best_draw,
    best_plan,
    discard_value,
    stake,
)
from ..model.table import DRAWING, OVER, Table
from .compiled import entry, inner


@inner
def _play_up_to_discard(table: Table, network: Network, opening: Opening) -> int:
    """Returns the card to discard, or 0 if the round is over."""
    seat = table.turn
    if table.step == DRAWING:
        describe_turn(table, seat)
        draw(table, best_draw(table, network, 0.0) if opening.depth == OPEN else opening.depth)
        if table.step == OVER:
            return 0
    describe_turn(table, seat)
    start = layout_of(table, seat, 0)
    if opening.plan == OPEN:
        lay(table, best_plan(table, network, start, table.owed, table.pile_size, 0.0)[0])
    else:
        lay(table, planned(table, start, table.owed, opening.plan))
    if table.step == OVER:
        return 0
    return best_discard(table, network) if opening.card == OPEN else opening.card


@inner
def _final_value(table: Table, viewer: int) -> float:
    best_other = IMPOSSIBLE
    for seat in range(table.seats):
        if seat != viewer:
            best_other = max(best_other, table.totals[seat] + round_score(table, seat))
    mine = table.totals[viewer] + round_score(table, viewer)
    return margin(table, viewer) + stake(table, float(mine), best_other)


@inner
def _play_on(table: Table, network: Network, viewer: int, opening: Opening, turns: int) -> float:
    while table.step != OVER:
        card = _play_up_to_discard(table, network, opening)
        opening = Opening(OPEN, OPEN, OPEN)
        if not card:
            break
        if turns <= 0 and table.turn == viewer and table.held[viewer] > 1:
            layout = layout_of(table, viewer, 0)
            return lead(table, viewer) + discard_value(table, network, layout, card)
        discard(table, card)
        turns -= 1
    return _final_value(table, viewer)


@entry
def play_out(
    tables: Any, networks: Any, viewer: int, opening: Opening, turns: int, margins: Any
) -> None:
    """Write the viewer's margin at each table into `margins`.

    After `turns` turns, the network's estimate at the viewer's next discard stands in for the rest.
    """
    for number in range(len(tables)):
        margins[number] = _play_on(tables[number], networks[0], viewer, opening, turns)
