import random

import pytest

from games import bots, rummy
from games.rummy.shuffle import next_deal
from tests.games.rummy.positions import random_game, random_proof

LONGEST_ROUND = 2000


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_level_plays_rounds_to_their_end_under_any_rules(level):
    for seed in range(30):
        rng = random.Random(seed)
        game = random_game(rng)
        game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
        while not game.round_over:
            move = bots.choose(rummy.seat_view(game, game.turn), level, rng.getrandbits(32))
            game = rummy.apply(game, game.turn, move)
            assert len(game.history) < LONGEST_ROUND
