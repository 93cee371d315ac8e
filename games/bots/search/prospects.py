"""What each seat can expect of a round, to one who sees every hand but not the stock's order.

A network of its own, the seer, gives the points that each seat has yet to score.
"""

from random import seed
from typing import Any

from ..model.features import AFTER_DISCARD, BEFORE_DRAW, describe_choice, describe_turn
from ..model.layout import layout_of
from ..model.moves import discard, draw, give, lay, round_score, weight
from ..model.network import Network, respond
from ..model.policy import POINTS_PER_OUTPUT, best_discard, best_draw, best_plan, needed_haste
from ..model.table import OVER, ModelTable
from .compiled import entry, inner
from .guessing import shuffle

HASTE = 1000.0


@inner
def show_hands(table: ModelTable) -> None:
    """Make every hand known, and only the stock unseen. The table is then of no use for play."""
    table.unshown = table.unshown_twins = 0
    for index in range(table.stock_size):
        table.unshown_twins |= table.unshown & table.stock[index]
        table.unshown |= table.stock[index]
    for seat in range(table.seats):
        table.known[seat] = table.hands[seat]


@inner
def foresee(table: ModelTable, seer: Network, seat: int) -> float:
    """Return a seat's expected score, where the hands are shown and a card is about to be drawn."""
    describe_turn(table, seat)
    moment = BEFORE_DRAW if seat == table.turn else AFTER_DISCARD
    describe_choice(table, seat, layout_of(table, seat, 0), table.pile_size, moment)
    return table.laid[seat] + POINTS_PER_OUTPUT * respond(seer, table.inputs)


@inner
def _play_turn(table: ModelTable, player: Network, depth: int, hasty: Any) -> None:
    seat = table.turn
    haste = HASTE if hasty[seat] else needed_haste(table)
    draw(table, depth)
    describe_turn(table, seat)
    if table.step != OVER:
        start = layout_of(table, seat, 0)
        lay(table, best_plan(table, player, start, table.owed, table.pile_size, haste)[0])
    if table.step != OVER:
        discard(table, best_discard(table, player))


@inner
def _play_until_chance(table: ModelTable, player: Network, hasty: Any) -> None:
    """Play on until a seat wants a card from the stock, or the round is over."""
    while table.step != OVER:
        describe_turn(table, table.turn)
        depth = best_draw(table, player, 0.0)
        if table.stock_size and not depth:
            return
        _play_turn(table, player, depth, hasty)


@inner
def _note_leads(table: ModelTable, seer: Network, leads: Any) -> None:
    show_hands(table)
    for other in range(table.seats):
        score = round_score(table, other) if table.step == OVER else foresee(table, seer, other)
        for seat in range(table.seats):
            leads[seat] += weight(table, seat, other) * score


@inner
def deal_hands(table: ModelTable) -> None:
    """Shuffle the stock, and deal from it as many cards as each hand and the pile should have."""
    shuffle(table, table.stock_size)
    for seat in range(table.seats):
        for _ in range(table.held[seat]):
            table.stock_size -= 1
            give(table, seat, table.stock[table.stock_size])
    for index in range(table.pile_size):
        table.stock_size -= 1
        card = table.pile[index] = table.stock[table.stock_size]
        table.unshown = table.unshown & ~card | table.unshown_twins & card
        table.unshown_twins &= ~card


AS_IT_IS, AFTER_A_DEAL, AFTER_A_DRAW = range(3)


@entry
def fill_in_leads(
    tables: Any, hastes: Any, players: Any, seers: Any, when: int, luck: int, leads: Any
) -> None:
    """Give each table a row of expected leads, one for each seat. This spoils the tables.

    `hastes` says of each table's seats whether they lay all that they can at once.
    """
    seed(luck)
    for number in range(len(tables)):
        table, hasty = tables[number], hastes[number]
        if when == AFTER_A_DEAL:
            deal_hands(table)
        elif when == AFTER_A_DRAW:
            _play_turn(table, players[0], 0, hasty)
        _play_until_chance(table, players[0], hasty)
        _note_leads(table, seers[0], leads[number])
