"""Each level's CPU time for a turn: `python -m tests.benchmarks.bots [ROUNDS [LEVEL...]]`."""

import random
import sys
from statistics import fmean, quantiles
from time import process_time

from games import bots, rummy
from games.bots.match import play_round
from games.rummy.shuffle import next_deal
from tests.games.rummy.positions import random_proof

TABLES = [("swedish", 2), ("swedish", 4), ("american", 2), ("american", 8)]


def turn_times(level, rules, seats, rounds):
    """Milliseconds for each turn, from its draw to its discard, with this level in every seat."""
    rng, times = random.Random(0), []

    def timed(view, level, seed):
        start = process_time()
        move = bots.choose(view, level, seed)
        if isinstance(move, rummy.Draw | rummy.Take | rummy.End):
            times.append(0)
        times[-1] += (process_time() - start) * 1000
        return move

    for _ in range(rounds):
        game = rummy.new_game(rummy.parse_rules(rules), seats)
        game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
        play_round(game, [level] * seats, rng, timed)
    return times


def main(rounds, levels):
    bots.warm_up()
    print(f"{'Level':8}{'Table':14}{'Turns':>6}{'Mean ms':>9}{'99%':>9}{'Most':>9}")
    for level in levels:
        for rules, seats in TABLES:
            times = turn_times(level, rules, seats, rounds)
            figures = fmean(times), quantiles(times, n=100, method="inclusive")[-1], max(times)
            columns = "".join(f"{figure:9.1f}" for figure in figures)
            print(f"{level:8}{f'{rules}, {seats}':14}{len(times):6}{columns}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5, sys.argv[2:] or bots.LEVELS)
