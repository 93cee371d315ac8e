"""Learn the networks from nothing, by temporal differences, and write them to a folder."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from games.rummy import Rules

from ..model.network import WEIGHTS, Network, save
from ..model.reading import CLUES
from ..model.table import INPUTS, MOST_SEATS
from ..search.compiled import NARROW, WIDE, network_record
from .learner import Learner
from .pool import STYLES, random_styles, random_table
from .practice import Practice, Style, practise, undealt

ROUNDS_PER_LESSON = 1000
VARIETY = 4000
FIRST_RATE, LAST_RATE = 2e-3, 3e-5


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.bots.training", description=__doc__)
    parser.add_argument("--lessons", type=int, default=2000, help="of 1000 rounds each")
    parser.add_argument("--exam", type=int, default=4000, help="rounds against each style")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    options = parser.parse_args(argv)
    options.out.mkdir(parents=True, exist_ok=True)
    rng = Random(options.seed)
    networks = train(options.lessons, rng)
    for name, network in networks.items():
        save(network, name, options.out)
    for name in ("hard", "expert"):
        print(f"{name}:", *examine(networks[name], options.exam, rng), sep="\n  ")


def train(lessons: int, rng: Random) -> dict[str, Network]:
    """The expert's network plays while the others watch. Then hard's practises by itself."""
    numbers = np.random.default_rng(rng.getrandbits(64))
    expert = Learner((INPUTS, WIDE, NARROW, 1), numbers)
    hard = Learner((INPUTS, 16, 8, 1), numbers)
    reader = Learner((CLUES, 32, NARROW, 1), numbers, odds=True)
    tables = np.concatenate([random_table(rng) for _ in range(VARIETY)])
    styles = np.array([random_styles(rng) for _ in range(VARIETY)])

    def course(player: Learner, length: int) -> Iterator[tuple[Practice, float]]:
        """Each lesson's rounds, and a rate of learning that falls as the course goes on."""
        for lesson in trange(length, unit="lesson", disable=None):
            where, who = numbers.integers(VARIETY, size=(2, ROUNDS_PER_LESSON))
            played = practise(tables[where], styles[who], network_record(player.network()), rng)
            yield played, LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - lesson / length) ** 2

    for played, rate in course(expert, lessons):
        expert.study(played.positions, rate)
        hard.study(played.positions, rate)
        reader.study(played.guesses, rate)
    for played, rate in course(hard, lessons // 8):
        hard.study(played.positions, rate)
    return {"hard": hard.network(), "expert": expert.network(), "reader": reader.network()}


def examine(network: Network, rounds: int, rng: Random) -> Iterator[str]:
    """Points a round over each style, at two seats under the default rules, without search."""
    tables = undealt(Rules(), 2).repeat(rounds)
    for name, style in STYLES.items():
        styles = np.array([[Style(), *[style] * (MOST_SEATS - 1)]] * rounds, float)
        margins = practise(tables, styles, network_record(network), rng).margins
        yield f"{margins.mean():+6.1f} ± {margins.std() / rounds**0.5:.1f} against {name}"


if __name__ == "__main__":
    main()
