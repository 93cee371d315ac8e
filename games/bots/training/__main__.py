"""Learn the networks from nothing, by temporal differences, and write them to a folder."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from tqdm import trange

from games.rummy import Rules

from ..model.network import WEIGHTS, Network, load, save
from ..model.reading import CLUES
from ..model.table import INPUTS, MOST_SEATS
from ..search.compiled import NARROW, WIDE, Records, network_record
from .learner import Learner
from .pool import STYLES, partners_styles, random_styles, random_table, seers_styles
from .practice import Practice, Style, practise, undealt
from .seeing import watch

ROUNDS_PER_LESSON = 1000
VARIETY = 4000
SMALL = (16, 8)  # the hidden layers of a network that runs without numba
FIRST_RATE, LAST_RATE = 2e-3, 3e-5


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.bots.training", description=__doc__)
    parser.add_argument("--lessons", type=int, default=2000, help="of 1000 rounds each")
    parser.add_argument("--exam", type=int, default=4000, help="rounds against each style")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    parser.add_argument("--partners", action="store_true", help="learn their network instead")
    parser.add_argument("--seer", action="store_true", help="learn the one that measures luck")
    options = parser.parse_args(argv)
    options.out.mkdir(parents=True, exist_ok=True)
    rng = Random(options.seed)
    if options.partners:
        return save(train_partners(options.lessons, rng), "partners", options.out)
    if options.seer:
        return save(train_seer(options.lessons, rng), "seer", options.out)
    networks = train(options.lessons, rng)
    for name, network in networks.items():
        save(network, name, options.out)
    for name in ("hard", "expert"):
        print(f"{name}:", *examine(networks[name], options.exam, rng), sep="\n  ")


def train(lessons: int, rng: Random) -> dict[str, Network]:
    """The expert's network plays while the others watch. Then hard's practises by itself."""
    numbers = np.random.default_rng(rng.getrandbits(64))
    expert = Learner((INPUTS, WIDE, NARROW, 1), numbers)
    hard = Learner((INPUTS, *SMALL, 1), numbers)
    reader = Learner((CLUES, 32, NARROW, 1), numbers, odds=True)
    tables = np.concatenate([random_table(rng) for _ in range(VARIETY)])
    styles = np.array([random_styles(rng) for _ in range(VARIETY)])
    for played, rate in course(expert, lessons, tables, styles, rng):
        expert.study(played.positions, rate)
        hard.study(played.positions, rate)
        reader.study(played.guesses, rate)
    for played, rate in course(hard, lessons // 8, tables, styles, rng):
        hard.study(played.positions, rate)
    return {"hard": hard.network(), "expert": expert.network(), "reader": reader.network()}


def train_partners(lessons: int, rng: Random) -> Network:
    """A network of hard's size learns to play for its side's lead."""
    partners = Learner((INPUTS, *SMALL, 1), np.random.default_rng(rng.getrandbits(64)))
    tables = np.concatenate([random_table(rng, partners=True) for _ in range(VARIETY)])
    styles = np.array([partners_styles(rng) for _ in range(VARIETY)])
    for played, rate in course(partners, lessons, tables, styles, rng):
        partners.study(played.positions, rate)
    return partners.network()


def train_seer(lessons: int, rng: Random) -> Network:
    """A network that sees every hand learns the scores that a position leads to."""
    seer = Learner((INPUTS, WIDE, NARROW, 1), np.random.default_rng(rng.getrandbits(64)))
    # With each network, its tables and how many rounds of a lesson it plays.
    players = [
        (
            network_record(load(name)),
            np.concatenate(
                [random_table(rng, partners=name == "partners") for _ in range(VARIETY)]
            ),
            round(share * ROUNDS_PER_LESSON),
        )
        for name, share in (("hard", 0.95), ("partners", 0.05))
    ]
    styles = np.array([seers_styles(rng) for _ in range(VARIETY)])

    def pick(count: int) -> list[int]:
        return rng.choices(range(VARIETY), k=count)

    for lesson in trange(lessons, unit="lesson", disable=None):
        sight = network_record(seer.network())
        positions = [
            watch(tables[pick(rounds)], styles[pick(rounds)], player, sight, rng.getrandbits(31))
            for player, tables, rounds in players
        ]
        seer.study(np.concatenate(positions), rate_at(lesson, lessons))
    return seer.network()


def rate_at(lesson: int, length: int) -> float:
    return LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - lesson / length) ** 2


def course(
    player: Learner, length: int, tables: Records, styles: Records, rng: Random
) -> Iterator[tuple[Practice, float]]:
    """Yield each lesson's rounds, and a rate of learning that falls as the course goes on."""
    for lesson in trange(length, unit="lesson", disable=None):
        where, who = (rng.choices(range(VARIETY), k=ROUNDS_PER_LESSON) for _ in range(2))
        played = practise(tables[where], styles[who], network_record(player.network()), rng)
        yield played, rate_at(lesson, length)


def examine(network: Network, rounds: int, rng: Random) -> Iterator[str]:
    """Points a round over each style, at two seats under the default rules, without search."""
    tables = undealt(Rules(), 2).repeat(rounds)
    for name, style in STYLES.items():
        styles = np.array([[Style(), *[style] * (MOST_SEATS - 1)]] * rounds, float)
        margins = practise(tables, styles, network_record(network), rng).margins
        yield f"{margins.mean():+6.1f} ± {margins.std() / rounds**0.5:.1f} against {name}"


if __name__ == "__main__":
    main()
