"""What an update says that a hand can do is what the engine allows."""

import json
import random
import re
from dataclasses import replace
from html import unescape
from itertools import combinations

import pytest

from games import rummy
from games.board import options
from games.board.rendering import render_table
from games.board.selection import Selection
from games.rummy.cards import parse_cards
from games.rummy.judge import refusal
from games.rummy.legal import readings
from games.rummy.rules import OPTIONS, resolve
from games.rummy.shuffle import Proof, next_deal
from games.tables.access import Viewer
from games.tables.state import SeatState, build_state
from tests.factories import table_at


def positions(seed):
    """A round of random moves under random rules."""
    rng = random.Random(seed)
    chosen = {name: rng.choice(list(values)) for name, values in OPTIONS.items() if name != "hand"}
    rules = resolve("swedish", chosen)
    game = rummy.new_game(rules, rng.choice([4, 6] if rules.partners else [2, 2, 5]))
    game = rummy.open_round(game, next_deal(game, Proof.of(f"{seed:064x}", ("",) * game.seats)))
    while not game.round_over and len(game.history) < 50:
        view = rummy.seat_view(game, game.turn)
        yield game, view
        game = rummy.apply(game, game.turn, rng.choice(rummy.legal_moves(view)))


def judged_targets(view, cards):
    """By asking the judge about each place in turn, and not by listing the legal moves."""
    places = range(len(view.melds) + 1)
    return [
        n for n in places if any(not refusal(view, m) for m in readings(view, cards, n or None))
    ]


@pytest.fixture
def options_of(anna):
    stored = build_state(table_at([anna, "easy"], "Hand 1: 2C", "Hand 2: 3C", "Stock: 4C"))

    def options_of(game, cards=()):
        seats = tuple(SeatState(n, n, f"P{n}", 0) for n in range(1, game.seats + 1))
        state = replace(stored, seats=seats, game=replace(stored.game, _cards=game))
        markup = render_table(
            state, Viewer(game.turn, game.turn, "", False, True, ""), Selection(cards)
        )
        return json.loads(unescape(re.search('<p id="options" [^>]*>(.*?)</p>', markup.table)[1]))

    return options_of


@pytest.mark.parametrize("seed", range(25))
def test_the_options_agree_with_the_engine(options_of, seed):
    rng = random.Random(seed)
    for game, view in positions(seed):
        listed = options_of(game)
        if view.step is rummy.Step.DRAW:
            takeable = rummy.takeable(view)
            assert [*map(int, listed["takes"])] == (
                takeable if len(takeable) <= options.MAX_TAKES else []
            )
            for depth, panel in listed["takes"].items():
                move = rummy.parse_move(re.search('name="move" value="(.*?)"', panel["buttons"])[1])
                assert len(rummy.apply(game, game.turn, move).fresh) == int(depth)
            continue
        allowed = {str(card) for card in view.hand if not refusal(view, rummy.Discard(card))}
        assert set(listed["names"]) - set(listed["noDiscard"]) == allowed
        small = [cards for size in (1, 2, 3) for cards in combinations(view.hand, size)]
        legal = [tuple(card.held for card in move.cards) for move in rummy.legal.lays(view)]
        selections = [
            *rng.sample(small, min(len(small), 60)),
            *legal[:200],
            *map(parse_cards, listed["lays"]),
        ]
        for cards in filter(None, selections if listed["complete"] else selections[::20]):
            lays = listed["lays"] if listed["complete"] else options_of(game, cards)["lays"]
            assert lays.get(options.selection_key(cards), []) == judged_targets(view, cards)


def test_a_large_hand_with_jokers_is_left_to_be_asked_about(options_of):
    hand = parse_cards("2H 3H 4H 5H 6H 7H 8H 9H 10H JK JK")
    game = rummy.Game(
        rummy.parse_rules("american"), (0, 0), turn=1, step=rummy.Step.PLAY, hands=(hand, hand[:1])
    )
    assert (options_of(game)["complete"], options_of(game)["lays"]) == (False, {"": []})
    assert options_of(game, hand[-3:])["lays"] == {"10H JK JK": [options.NEW_MELD]}
