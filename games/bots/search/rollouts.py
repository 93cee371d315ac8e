"""Weighing moves by playing them out on deals that the seat cannot tell from the true one."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from games.rummy import Add, Call, Discard, Draw, End, Gamble, Lay, Move, SeatView, Take
from games.rummy.judge import check, depth_of, gamble_of
from games.rummy.layouts import view_after

from ..memory import unseen_cards
from ..model.network import load, network_name
from ..model.policy import Opening
from ..model.table import OVER, ModelTable
from ..model.translation import Numbering, table_of
from ..options import throwing
from .compiled import Records, network_record, table_record
from .guessing import guess
from .playout import COLUMNS, MARGIN, play_out

WHOLE_ROUND = 10_000  # turns


class Estimate(NamedTuple):
    """Points in this round: the seat's score less the average of the others' scores."""

    mean: float
    error: float  # the standard error of the mean
    behind: float  # the best of the moves weighed, less this one
    behind_error: float  # smaller than `error` suggests, as all moves meet the same deals


def weigh(view: SeatView, moves: Sequence[Move], rollouts: int, seed: int) -> list[Estimate]:
    """Play each move to the round's end on the same `rollouts` deals. Raises IllegalMove."""
    if rollouts < 2:
        raise ValueError("A standard error needs at least two rollouts.")
    deals = Deals(view, rollouts, Random(seed))
    margins = []
    for move in moves:
        check(view, move)
        table, opening = start_of(view, move)
        table.target = 0
        margins.append(deals.play(table, opening, WHOLE_ROUND))
    return [
        Estimate(*mean_and_error(row), *mean_and_error(max(margins, key=np.mean) - row))
        for row in margins
    ]


def mean_and_error(samples: Records) -> tuple[float, float]:
    return float(samples.mean()), float(samples.std(ddof=1) / len(samples) ** 0.5)


class Deals:
    """Guesses at the stock and the others' hands."""

    def __init__(self, view: SeatView, number: int, rng: Random) -> None:
        assert view.seat is not None
        table, unseen = table_of(view), unseen_cards(view)
        table.stock[: len(unseen)] = map(Numbering().bit, unseen)
        self._viewer, self.tables = view.seat - 1, table_record(table).repeat(number)
        self._network = record_of(network_name("expert", view.rules))
        guess(self.tables, record_of("reader"), self._viewer, len(unseen), rng.getrandbits(31))

    def play(self, table: ModelTable, opening: Opening, turns: int) -> Records:
        """The viewer's margin on each deal, played on from `table`."""
        return self.ledgers(table, opening, turns)[:, MARGIN]

    def ledgers(self, table: ModelTable, opening: Opening, turns: int = WHOLE_ROUND) -> Records:
        """A row for each deal, with the columns that `playout` names."""
        tables = table_record(table).repeat(len(self.tables))
        others = np.arange(len(table.hands)) != self._viewer
        tables["stock"] = self.tables["stock"]
        for cards in ("hands", "twins"):
            tables[cards][:, others] = self.tables[cards][:, others]
        ledgers = np.zeros((len(tables), COLUMNS))
        play_out(tables, self._network, self._viewer, opening, turns, ledgers)
        return ledgers


@cache
def record_of(name: str) -> Records:
    return network_record(load(name))


def start_of(view: SeatView, move: Move) -> tuple[ModelTable, Opening]:
    """Draws and discards are left to the model. Lays are made exactly, by the engine's rules."""
    match move:
        case Draw() | End():
            return table_of(view), Opening(depth=0)
        case Take() if gamble_of(view, depth_of(view.pile, move)) is Gamble.LOST:
            return table_of(view_after(view, move)), Opening()
        case Take():
            return table_of(view), Opening(depth=depth_of(view.pile, move))
        case Discard():
            table = table_of(view)
            return table, throwing(table, move)
        case Lay() | Add() | Call():
            after = view_after(view, move)
            table = table_of(after)
            table.step = table.step if after.hand else OVER
            return table, Opening()
