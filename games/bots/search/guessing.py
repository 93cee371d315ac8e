"""Deals that agree with all that a seat has seen, and with how the others have played."""

from math import exp
from random import random, randrange, seed
from typing import Any

from ..model.bits import count, lowest
from ..model.moves import give
from ..model.network import Network, respond
from ..model.reading import describe_guess
from ..model.table import ModelTable
from .compiled import entry, inner

SWAPS_PER_CARD = 6


@inner
def _hidden(table: ModelTable, seat: int) -> int:
    return table.hands[seat] & ~table.known[seat]


@inner
def _take_back(table: ModelTable, seat: int, card: int) -> None:
    table.hands[seat] = table.hands[seat] & ~card | table.twins[seat] & card
    table.twins[seat] &= ~card


@inner
def _fill(table: ModelTable, seat: int, undealt: int) -> int:
    """Fill a hand at random from the first `undealt` cards of the stock. Returns how many stay."""
    for _ in range(table.held[seat] - count(table.hands[seat]) - count(table.twins[seat])):
        index = randrange(undealt)
        undealt -= 1
        give(table, seat, table.stock[index])
        table.stock[index] = table.stock[undealt]
    return undealt


@inner
def redeal(table: ModelTable, seat: int, undealt: int) -> None:
    while _hidden(table, seat):
        table.stock[undealt] = lowest(_hidden(table, seat))
        _take_back(table, seat, table.stock[undealt])
        undealt += 1
    _fill(table, seat, undealt)


@inner
def _swap(table: ModelTable, seat: int, card: int, index: int) -> int:
    other = table.stock[index]
    _take_back(table, seat, card)
    give(table, seat, other)
    table.stock[index] = card
    return other


@inner
def _make_likely(table: ModelTable, reader: Network, seat: int, undealt: int) -> None:
    """Metropolis sampling: the reader gives the log-odds that a hand is the true one."""
    describe_guess(table, seat)
    odds = respond(reader, table.inputs)
    for _ in range(SWAPS_PER_CARD * count(_hidden(table, seat))):
        hidden = _hidden(table, seat)
        if not hidden:
            return
        for _skipped in range(randrange(count(hidden))):
            hidden ^= lowest(hidden)
        index = randrange(undealt)
        received = _swap(table, seat, lowest(hidden), index)
        describe_guess(table, seat)
        new_odds = respond(reader, table.inputs)
        if random() < exp(new_odds - odds):
            odds = new_odds
        else:
            _swap(table, seat, received, index)


@inner
def shuffle(table: ModelTable, cards: int) -> None:
    for last in range(cards - 1, 0, -1):
        other = randrange(last + 1)
        table.stock[last], table.stock[other] = table.stock[other], table.stock[last]


@entry
def guess(tables: Any, readers: Any, viewer: int, unseen: int, luck: int) -> None:
    """Deal out each table's `unseen` cards, which lie in its stock to begin with."""
    seed(luck)
    for table in tables:
        undealt = unseen
        for seat in range(table.seats):
            undealt = _fill(table, seat, undealt)
        for seat in range(table.seats):
            if seat != viewer and undealt:
                _make_likely(table, readers[0], seat, undealt)
        shuffle(table, undealt)
