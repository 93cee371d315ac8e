"""What a deal, and each card that could come from the stock, does to the seats' expected leads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from games.rummy import Card, Game, seat_view

from ..memory import known_hands, unseen_cards
from ..model.moves import give
from ..model.network import network_name
from ..model.table import ModelTable
from ..model.translation import Numbering, table_of
from .compiled import Records, table_record
from .prospects import AFTER_A_DEAL, AFTER_A_DRAW, AS_IT_IS, fill_in_leads
from .rollouts import record_of

DEALS_AT_A_TIME, BATCHES = 500, 10  # for the average deal


def luck_of_deal(game: Game) -> Records:
    """Return each seat's expected lead after this deal, less its mean over deals of these cards."""
    cards = sorted([*game.pile, *game.stock, *(card for hand in game.hands for card in hand)])
    gathered = replace(
        Game(game.rules, (0,) * game.seats),
        turn=game.turn,
        step=game.step,
        hands=((),) * game.seats,
        stock=tuple(cards),
        melds=game.melds,
    )
    average = _average_deal(gathered, tuple(map(len, game.hands)), len(game.pile))
    return np.array(_leads(game, table_record(_table_of(game)), AS_IT_IS)[0] - average)


def luck_of_draws(game: Game, haste: Sequence[int]) -> dict[Card, Records]:
    """Return, for each card that the seat on turn could draw, each seat's luck if it comes.

    The stock's order plays no part, so over the stock they sum to zero. `haste` is above 0
    for a seat that lays its melds at once, below 0 for one that holds them, and 0 if unknown.
    """
    cards = sorted(game.stock)
    tables = table_record(_table_of(replace(game, stock=tuple(cards)))).repeat(len(cards))
    for index, stock in enumerate(tables["stock"]):
        stock[[index, len(cards) - 1]] = stock[[len(cards) - 1, index]]
    leads = _leads(game, tables, AFTER_A_DRAW, haste=haste)
    return {
        card: leads[[each == card for each in cards]].mean(axis=0) - leads.mean(axis=0)
        for card in cards
    }


@lru_cache(maxsize=64)
def _average_deal(gathered: Game, hand_sizes: tuple[int, ...], pile_size: int) -> Records:
    table = _table_of(gathered)
    table.held[: len(hand_sizes)], table.pile_size = hand_sizes, pile_size
    batches = (
        _leads(gathered, table_record(table).repeat(DEALS_AT_A_TIME), AFTER_A_DEAL, luck)
        for luck in range(BATCHES)
    )
    return np.array(np.concatenate([*batches]).mean(axis=0))


def _leads(
    game: Game, tables: Records, when: int, luck: int = 0, haste: Sequence[int] = (0,)
) -> Records:
    """Return each table's leads. Seats whose haste is unknown are played both ways."""
    known = np.resize(haste, game.seats)
    hastes = np.tile([known > 0, known >= 0], (len(tables), 1))
    leads = np.zeros((len(hastes), game.seats))
    player = record_of(network_name("hard", game.rules))
    fill_in_leads(tables.repeat(2), hastes, player, record_of("seer"), when, luck, leads)
    return (leads[::2] + leads[1::2]) / 2


def _table_of(game: Game) -> ModelTable:
    """Return the model's table with every hand, and with the stock in the game's order."""
    view = seat_view(game, game.turn)
    table, numbering, known = table_of(view), Numbering(), known_hands(view)
    table.target = 0
    unseen = unseen_cards(view)
    joker_bits = iter([numbering.bit(card) for card in unseen if card.joker])

    def bit(card: Card) -> int:
        return next(joker_bits) if card.joker else numbering.bit(card)

    for seat, hand in enumerate(game.hands):
        for card in (Counter(hand) - Counter(known[seat])).elements():
            if seat != table.turn:
                give(table, seat, bit(card))
    table.stock[: len(game.stock)] = map(bit, game.stock)
    return table
