"""Rounds in which the seer learns what a position is worth, compiled."""

from random import seed
from typing import Any

import numpy as np

from ..model.moves import round_score
from ..model.network import Network
from ..model.policy import POINTS_PER_OUTPUT
from ..model.table import INPUTS, OVER, ModelTable
from ..search.compiled import Records, entry, inner
from ..search.prospects import foresee, show_hands
from .practice import POSITION, Style, deal, play_turn

TRACE = 0.6
MOST_ROWS = 200  # for a round, on average


def watch(tables: Records, styles: Records, player: Records, seer: Records, luck: int) -> Records:
    """Play a round at each table. Return each seat's position before each card from the stock."""
    positions = np.empty(MOST_ROWS * len(tables), POSITION)
    return positions[: _watch_rounds(tables.copy(), styles, player, seer, luck, positions)]


@inner
def _set_targets(table: ModelTable, log: Any) -> None:
    for seat in range(table.seats):
        outcome = float(round_score(table, seat))
        for index in range(len(log) - table.seats + seat, -1, -table.seats):
            row = log[index]
            row.target = (outcome - row.lead) / POINTS_PER_OUTPUT
            outcome = TRACE * outcome + (1 - TRACE) * row.value


@inner
def _log(table: ModelTable, seer: Network, log: Any) -> None:
    show_hands(table)
    for seat in range(table.seats):
        row = log[seat]
        row.value, row.lead = foresee(table, seer, seat), table.laid[seat]
        for index in range(INPUTS):
            row.inputs[index] = table.inputs[index]


@entry
def _watch_rounds(tables: Any, styles: Any, players: Any, seers: Any, luck: int, log: Any) -> int:
    seed(luck)
    logged, shown = 0, tables[:1].copy()
    for number in range(len(tables)):
        table, first_row = tables[number], logged
        deal(table)
        while table.step != OVER:
            if logged + table.seats > len(log):
                return first_row
            shown[0] = table
            draws = table.stock_size
            row = styles[number, table.turn]
            play_turn(table, players[0], Style(row[0], row[1], row[2], 0.0), log, 0)
            if table.stock_size < draws:
                _log(shown[0], seers[0], log[logged:])
                logged += table.seats
        _set_targets(table, log[first_row:logged])
    return logged
