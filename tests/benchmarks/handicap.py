"""How even the handicap makes two unequal players: `python -m tests.benchmarks.handicap`."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

import django

from games import rummy
from games.bots.match import play_game

GAMES = 20


def series(weak, strong, number, games=GAMES):
    """Play a new club's first games. Return whether the weaker won each, and their head start."""
    from games.clubs import handicap

    rules, scored, results = rummy.Rules(), {weak: [], strong: []}, []
    for index in range(games):
        levels = [weak, strong] if (index + number) % 2 else [strong, weak]
        starts = handicap.head_starts([handicap.pace(scored[one]) for one in levels], rules.target)
        game = play_game(rules, levels, f"club {number}, game {index}", head_starts=starts)
        points = [total - start for total, start in zip(game.totals, starts, strict=True)]
        for level, own in zip(levels, points, strict=True):
            scored[level].append(handicap.Scored(own, fmean(points)))
        results.append((levels[game.winner - 1] == weak, starts[levels.index(weak)]))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=100)
    clubs = parser.parse_args().clubs
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    for weak, strong in (("easy", "medium"), ("medium", "hard")):
        with ProcessPoolExecutor(initializer=django.setup) as pool:
            played = list(pool.map(partial(series, weak, strong), range(clubs)))
        for first, last in ((1, 1), (2, 5), (6, 10), (11, 15), (16, GAMES)):
            games = [game for club in played for game in club[first - 1 : last]]
            won, start = (fmean(column) for column in zip(*games, strict=True))
            print(
                f"{weak} against {strong}, games {first} to {last}: "
                f"{won:.1%} of {len(games)}, from {start:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
