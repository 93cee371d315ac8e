"""The fast model is held to the engine."""

import random

import pytest

from games import rummy
from games.bots.memory import known_hands, unseen_cards
from games.bots.model import bits, moves
from games.bots.model.layout import layout_of
from games.bots.model.plans import WAYS, paid
from games.bots.model.translation import naturals, table_of
from games.rummy import Step, seat_view
from games.rummy.cards import DECK, without
from games.rummy.lays import Hand
from games.rummy.legal import takeable
from tests.games.rummy.positions import random_positions

from .rounds import view_of


@pytest.mark.parametrize("rules", ["swedish", "classic"])
def test_bits_find_the_same_melds_as_the_engine(rules):
    view, rng = view_of("Hand 1: 2C", "Hand 2: 3C", "Stock: 4C", rules=rules), random.Random(0)
    places = table_of(view).places
    for _ in range(100):
        hand = tuple(rng.sample(DECK, rng.randint(2, 20)))
        melding = naturals(
            card for card in DECK if Hand(view.rules, (*hand, card)).can_meld({card})
        )
        held = naturals(hand)
        assert bits.completers(held, places) == melding
        assert bits.in_runs(held, places) | bits.in_sets(held) == melding & held


def test_with_one_deck_and_no_jokers_the_model_allows_the_same_takes_as_the_engine():
    compared = 0
    for seed in range(150):
        for game in random_positions(seed):
            if game.seats > 4 or game.rules.jokers:
                break
            if game.step is Step.DRAW and not (
                game.rules.takes_whole_pile or game.rules.open_first
            ):
                view = seat_view(game, game.turn)
                table = table_of(view)
                depths = range(1, table.pile_size + 1)
                assert [depth for depth in depths if can_take(table, depth)] == takeable(view)
                compared += 1
    assert compared > 200


def can_take(table, depth):
    layout, owed = layout_of(table, table.turn, depth), moves.debt(table, depth)
    return not owed or any(paid(table, layout, owed, way).first for way in range(WAYS))


def test_a_discard_leaves_the_model_as_it_leaves_the_engine():
    view = view_of("Hand 1: 2C 9D", "Hand 2: 3C", "Pile: KH", "Stock: 4C 5C", "1 draw")
    table = table_of(view)
    moves.discard(table, naturals([rummy.Card(9, "D")]))
    after = view_of(
        "Hand 1: 2C 9D", "Hand 2: 3C", "Pile: KH", "Stock: 4C 5C", "1 draw", "1 discard 9D", seat=1
    )
    assert table == table_of(after)


def test_memory_accounts_for_every_card():
    for seed in range(10):
        for game in random_positions(seed):
            view = seat_view(game, 1)
            hidden = game.stock
            for hand, known in zip(game.hands[1:], known_hands(view)[1:], strict=True):
                hidden += without(hand, known)
            assert sorted(unseen_cards(view)) == sorted(hidden)
