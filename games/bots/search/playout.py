"""Playing guessed deals onward, with every seat following the policy on what it would see."""

from typing import Any

from ..model.features import describe_turn
from ..model.layout import layout_of
from ..model.moves import discard, draw, lay, lead, margin, side_score, weight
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
    needed_haste,
    stake,
)
from ..model.table import DRAWING, OVER, ModelTable, worth
from .compiled import entry, inner

# The columns of a ledger, which says how a round went for the viewer's side.
COLUMNS = 9
MARGIN, LAID, CAUGHT, THEY_LAID, THEY_WERE_CAUGHT = range(5)  # points; the others' are averages
WENT_OUT = 5  # 1 or 0
THEY_TOOK, THEY_WENT_OUT = 6, 7  # 1 or 0, before the viewer's next turn
GAME = 8  # STAKE if the round wins the whole game, and minus that if it loses it


@inner
def _play_up_to_discard(table: ModelTable, network: Network, opening: Opening) -> int:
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
        haste = needed_haste(table)
        lay(table, best_plan(table, network, start, table.owed, table.pile_size, haste)[0])
    else:
        lay(table, planned(table, start, table.owed, opening.plan))
    if table.step == OVER:
        return 0
    return best_discard(table, network) if opening.card == OPEN else opening.card


@inner
def _final_stake(table: ModelTable, viewer: int) -> float:
    best_other = IMPOSSIBLE
    for seat in range(table.seats):
        if weight(table, viewer, seat) < 0:
            best_other = max(best_other, table.totals[seat] + side_score(table, seat))
    mine = table.totals[viewer] + side_score(table, viewer)
    return stake(table, float(mine), best_other)


@inner
def _play_on(
    table: ModelTable, network: Network, viewer: int, opening: Opening, turns: int, ledger: Any
) -> float:
    own_turns = 0
    while table.step != OVER:
        own_turns += table.turn == viewer
        card = _play_up_to_discard(table, network, opening)
        opening = Opening(OPEN, OPEN, OPEN)
        if own_turns <= 1 and weight(table, viewer, table.turn) < 0 and table.took:
            ledger[THEY_TOOK] = 1
        if not card:
            break
        if turns <= 0 and table.turn == viewer and table.held[viewer] > 1:
            layout = layout_of(table, viewer, 0)
            return lead(table, viewer) + discard_value(table, network, layout, card)
        discard(table, card)
        turns -= 1
    _close_ledger(table, viewer, own_turns, ledger)
    ledger[GAME] = _final_stake(table, viewer)
    return float(margin(table, viewer) + ledger[GAME])


@inner
def _close_ledger(table: ModelTable, viewer: int, own_turns: int, ledger: Any) -> None:
    for seat in range(table.seats):
        left = worth(table, table.hands[seat]) + worth(table, table.twins[seat])
        share = weight(table, viewer, seat)
        if share > 0:
            ledger[LAID] += table.laid[seat]
            ledger[CAUGHT] += left
            ledger[WENT_OUT] += left == 0
        else:
            ledger[THEY_LAID] -= share * table.laid[seat]
            ledger[THEY_WERE_CAUGHT] -= share * left
            ledger[THEY_WENT_OUT] += left == 0 and own_turns <= 1


@entry
def play_out(
    tables: Any, networks: Any, viewer: int, opening: Opening, turns: int, ledgers: Any
) -> None:
    """Fill in a ledger, of zeros to begin with, for each table.

    After `turns` turns, the network's estimate at the viewer's next discard stands in for the rest.
    Only the margin is then filled in.
    """
    for number in range(len(tables)):
        ledger = ledgers[number]
        ledger[MARGIN] = _play_on(tables[number], networks[0], viewer, opening, turns, ledger)
