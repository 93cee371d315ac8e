"""How much of a round's lead the luck accounts for: `python -m tests.benchmarks.luck`."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean, stdev, variance

from games import rummy
from games.bots.match import play_round
from games.coach.luck import leads, measure_luck
from games.rummy.record import MoveLine, Position
from games.rummy.record.replaying import play_round as replay_round
from games.rummy.shuffle import deal_from

MATCHES = [
    (rules, ["hard", *[other] * (seats - 1)])
    for rules, seats in (("swedish", 2), ("classic", 2), ("swedish", 4))
    for other in ("hard", "easy")
]


def played_round(rules, levels, number) -> tuple[Position, ...]:
    """Play the deal with this number, and return every position. The seats take turns to start."""
    rng, game = Random(f"luck {number}"), rummy.new_game(rummy.parse_rules(rules), len(levels))
    deck = rng.sample(game.rules.deck(game.seats), len(game.rules.deck(game.seats)))
    opened = rummy.open_round(game, deal_from(game, tuple(deck), number % game.seats + 1))
    history = play_round(opened, levels, rng).history
    return replay_round(opened, [MoveLine(event.seat, event.move, 0) for event in history])[0]


def first_seat(rules, levels, number):
    """Return its lead and its luck, and the CPU time that measuring took."""
    positions, start = played_round(rules, levels, number), time.process_time()
    luck, end = measure_luck(positions).seats[0], positions[-1].game
    return leads(end.rules, end.results[0])[0], luck, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--row", type=int, choices=range(1, len(MATCHES) + 1), help="only this one")
    options = parser.parse_args()
    rounds, matches = options.rounds, [MATCHES[options.row - 1]] if options.row else MATCHES
    first_seat(*MATCHES[1], 0)  # which compiles, and is not timed
    for rules, levels in matches:
        with ProcessPoolExecutor() as pool:
            results = pool.map(partial(first_seat, rules, levels), range(rounds), chunksize=10)
            lead, luck, seconds = zip(*results, strict=True)
        play = [a - b for a, b in zip(lead, luck, strict=True)]
        print(
            f"{rules}, {' '.join(levels)}: lead {fmean(lead):+.1f}, "
            f"luck {fmean(luck):+.1f} ± {stdev(luck) / rounds**0.5:.1f}, "
            f"deviation {stdev(lead):.0f} and without luck {stdev(play):.0f}, "
            f"variance left {variance(play) / variance(lead):.0%}, "
            f"CPU {1000 * fmean(seconds):.0f} ms and at most {1000 * max(seconds):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
