"""Rounds against a pool of styles, compiled, with a log of what there is to learn from them."""

from random import Random, gauss, random, randrange, seed
from typing import Any, NamedTuple

import numpy as np

from games.rummy import Rules

from ..model.bits import JOKERS, count, lowest, neighbours
from ..model.features import AFTER_DISCARD, BEFORE_DISCARD, BEFORE_DRAW, describe_turn
from ..model.layout import layout_of
from ..model.moves import discard, discardable, draw, lay, lead, margin
from ..model.network import Network
from ..model.policy import (
    POINTS_PER_OUTPUT,
    best_discard,
    best_draw,
    best_plan,
    discard_value,
    judged,
)
from ..model.reading import CLUES, describe_guess
from ..model.table import INPUTS, OVER, ModelTable, worth
from ..model.translation import Numbering, empty_table
from ..search.compiled import Records, entry, inner, table_record
from ..search.guessing import redeal
from ..search.prospects import deal_hands

TRACE = 0.8  # the λ of TD(λ): how far a target looks past the next estimate
GUESS_SHARE = 0.25


class Style(NamedTuple):
    greed: float = 0.0  # points for each card taken from the pile
    haste: float = 0.0  # a share of the points laid, for laying them now
    careless: float = 0.0  # the chance of throwing the highest loner without a thought
    curious: float = 0.0  # the chance of trying something else; only a curious seat learns


POSITION = np.dtype(
    [("inputs", "f4", INPUTS), ("target", "f4"), ("value", "f4"), ("lead", "f4"), ("seat", "i4")]
)
GUESS = np.dtype([("inputs", "f4", CLUES), ("target", "f4")])


def undealt(rules: Rules, seats: int) -> Records:
    """A table with every card in the stock, and hand sizes that say how many to deal."""
    table, deck = empty_table(rules, seats), rules.deck(seats)
    table.stock[: len(deck)] = map(Numbering().bit, deck)
    table.stock_size = len(deck)
    table.unshown, table.unshown_twins = Numbering().bits(deck)
    table.held[:seats] = [rules.hand_size(seats)] * seats
    return table_record(table)


class Practice(NamedTuple):
    margins: Records  # of the first seat, in each round
    positions: Records
    guesses: Records


def practise(tables: Records, styles: Records, network: Records, rng: Random) -> Practice:
    """Play a round at each table. `styles` has a row for each seat of each table."""
    margins = np.zeros(len(tables))
    positions, guesses = np.empty(400 * len(tables), POSITION), np.empty(100 * len(tables), GUESS)
    logged, guessed = _play_rounds(
        tables.copy(), styles, network, rng.getrandbits(31), margins, positions, guesses
    )
    return Practice(margins, positions[:logged], guesses[:guessed])


@inner
def deal(table: ModelTable) -> None:
    table.pile_size = 1
    deal_hands(table)
    table.turn = randrange(table.seats)


@inner
def _choose_discard(table: ModelTable, network: Network, style: Style) -> int:
    hand, at_random = table.hands[table.turn], random() < style.curious / 3
    if not at_random and random() >= style.careless:
        return best_discard(table, network)
    left = discardable(table, layout_of(table, table.turn, 0))
    loners = ~neighbours(hand, table.places) & ~JOKERS
    best, highest = 0, -1.0
    while left:
        card = lowest(left)
        left ^= card
        height = random() + (0 if at_random else 100 * count(card & loners) + worth(table, card))
        if height > highest:
            best, highest = card, height
    return best


@inner
def _log(table: ModelTable, network: Network, card: int, moment: int, log: Any, logged: int) -> int:
    """Note the position of the seat on turn, after discarding `card` if there is one."""
    seat = table.turn
    if logged == len(log) or (table.held[seat] == 1 and moment != BEFORE_DRAW):
        return logged
    row, layout = log[logged], layout_of(table, seat, 0)
    if card:
        row.value = discard_value(table, network, layout, card)
    else:
        row.value = judged(table, network, layout, table.pile_size, moment)
    row.seat, row.lead = seat, lead(table, seat)
    for index in range(INPUTS):
        row.inputs[index] = table.inputs[index]
    return logged + 1


@inner
def play_turn(table: ModelTable, network: Network, style: Style, log: Any, logged: int) -> int:
    seat, learns = table.turn, style.curious > 0
    describe_turn(table, seat)
    greed = style.greed + (gauss(0.0, 6.0) if random() < style.curious else 0.0)
    depth = best_draw(table, network, greed)
    if learns and not depth and table.stock_size:
        logged = _log(table, network, 0, BEFORE_DRAW, log, logged)
    draw(table, depth)
    if table.step == OVER:
        return logged
    describe_turn(table, seat)
    haste = style.haste + (gauss(0.0, 0.6) if random() < style.curious else 0.0)
    start = layout_of(table, seat, 0)
    lay(table, best_plan(table, network, start, table.owed, table.pile_size, haste)[0])
    if table.step == OVER:
        return logged
    card = _choose_discard(table, network, style)
    if learns:
        logged = _log(table, network, 0, BEFORE_DISCARD, log, logged)
        logged = _log(table, network, card, AFTER_DISCARD, log, logged)
    discard(table, card)
    return logged


@inner
def _set_targets(table: ModelTable, log: Any) -> None:
    for seat in range(table.seats):
        outcome = margin(table, seat)
        for index in range(len(log) - 1, -1, -1):
            row = log[index]
            if row.seat == seat:
                row.target = (outcome - row.lead) / POINTS_PER_OUTPUT
                outcome = TRACE * outcome + (1 - TRACE) * (row.lead + row.value)


@inner
def _log_guesses(table: ModelTable, log: Any, logged: int) -> int:
    """Note one waiting seat's true hand, and a hand dealt at random. This spoils the table."""
    seat = (table.turn + randrange(1, table.seats)) % table.seats
    for true in (1, 0):
        describe_guess(table, seat)
        log[logged].target = true
        for index in range(CLUES):
            log[logged].inputs[index] = table.inputs[index]
        logged += 1
        redeal(table, seat, table.stock_size)
    return logged


@entry
def _play_rounds(
    tables: Any, styles: Any, networks: Any, luck: int, margins: Any, positions: Any, guesses: Any
) -> tuple[int, int]:
    seed(luck)
    logged = guessed = 0
    spare = tables[:1].copy()
    for number in range(len(tables)):
        table, first_row = tables[number], logged
        deal(table)
        while table.step != OVER:
            if random() < GUESS_SHARE and guessed + 2 <= len(guesses):
                spare[0] = table
                guessed = _log_guesses(spare[0], guesses, guessed)
            row = styles[number, table.turn]
            style = Style(row[0], row[1], row[2], row[3])
            logged = play_turn(table, networks[0], style, positions, logged)
        _set_targets(table, positions[first_row:logged])
        margins[number] = margin(table, 0)
    return logged, guessed
