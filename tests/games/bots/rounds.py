"""Rounds played by the computer, for tests."""

import random

from games import bots, rummy
from games.bots.match import play_round
from games.rummy.shuffle import next_deal
from tests.games.rummy.positions import position, random_game, random_proof

LONGEST_ROUND = 2000  # moves


def played_round(seed, level):
    """One round under random options: the finished game, and each view with the move made."""
    rng, decisions = random.Random(seed), []

    def ask(view, level, seed):
        assert len(view.history) < LONGEST_ROUND
        move = bots.choose(view, level, seed)
        decisions.append((view, move))
        return move

    game = random_game(rng)
    game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
    return play_round(game, [level] * game.seats, rng, ask), decisions


def view_of(*lines, rules="swedish", seat=None):
    game = position(*lines, rules=rules)
    return rummy.seat_view(game, seat or game.turn)
