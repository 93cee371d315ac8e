"""How near its own level a program is rated in ten games: `python -m tests.benchmarks.rating`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from games import bots, rummy
from games.bots import strength
from games.bots.match import play_game

GAMES = 10


def rated(level, number):
    """Play each game against the opponent that is proposed, and return the rating."""
    results = []
    for index in range(GAMES):
        opponent, seat = strength.even_level(strength.estimate(results)), (number + index) % 2
        levels = [bots.LEVELS[opponent - 1]]
        levels.insert(seat, bots.LEVELS[level - 1])
        game = play_game(rummy.Rules(), levels, f"rating {level} {number} {index}")
        results.append(strength.LevelResult(opponent, game.winner == seat + 1))
    return strength.estimate(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("levels", type=int, nargs="*", default=range(1, 9))
    options = parser.parse_args()
    for level in options.levels:
        with ProcessPoolExecutor() as pool:
            ratings = list(pool.map(partial(rated, level), range(options.players)))
        near = sum(abs(strength.even_level(rating) - level) <= 1 for rating in ratings)
        print(
            f"level {level} ({strength.LEVEL_RATINGS[level - 1]}): {near} of {len(ratings)} "
            f"within one level, mean {fmean(ratings):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
