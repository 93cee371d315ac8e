"""`spelbordet arena`: play levels against each other and say who wins."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from games.bots.levels import PLAYERS, warm_up
from games.bots.match import Outcome, play_duplicate, standing
from games.rummy import Rules, Unreadable, parse_rules
from games.rummy.rules import SEATS


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    levels, rules = options.levels, options.rules
    if len(levels) not in SEATS:
        parser.error(f"name {SEATS[0]} to {SEATS[-1]} players")
    if not rules.can_deal(len(levels)):
        parser.error(f"these rules leave too small a stock for {len(levels)} players")
    if "expert" in levels:
        warm_up()  # compile once, and not in every process
    seeds = [f"{options.seed} {number}" for number in range(-(-options.games // len(levels)))]
    playing = _each(partial(play_duplicate, rules, levels), seeds, options.jobs)
    duplicates = []
    with tqdm(total=len(seeds) * len(levels), unit="game", disable=None, leave=False) as bar:
        for duplicate in playing:
            duplicates.append(duplicate)
            bar.update(len(duplicate))
    print(*_report(rules, levels, options.seed, duplicates), sep="\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spelbordet arena",
        description="Play computer players against each other, each deal from every seat.",
        epilog="Example: spelbordet arena hard plain --games 200 --rules classic",
    )
    parser.add_argument(
        "levels", nargs="+", choices=PLAYERS, metavar="LEVEL", help=", ".join(PLAYERS)
    )
    parser.add_argument(
        "--games", type=_positive, default=100, help="rounded up to whole rotations (default: 100)"
    )
    parser.add_argument(
        "--rules", type=_rules, default=Rules(), help="as in a record: 'classic, target=300'"
    )
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same games")
    parser.add_argument(
        "--jobs", type=_positive, default=os.cpu_count() or 1, help="processes (default: all cores)"
    )
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above zero")
    return int(text)


def _rules(text: str) -> Rules:
    try:
        return parse_rules(text)
    except Unreadable as unreadable:
        raise argparse.ArgumentTypeError(str(unreadable)) from None


def _each(
    play: Callable[[str], list[Outcome]], seeds: Sequence[str], jobs: int
) -> Iterator[list[Outcome]]:
    if jobs == 1:
        yield from map(play, seeds)
        return
    with ProcessPoolExecutor(min(jobs, len(seeds)), get_context("spawn")) as pool:
        yield from pool.map(play, seeds)


def _report(
    rules: Rules, levels: Sequence[str], seed: int, duplicates: Sequence[list[Outcome]]
) -> Iterator[str]:
    games = [outcome for duplicate in duplicates for outcome in duplicate]
    yield f"{rules}: {len(games)} games, {sum(game.rounds for game in games)} rounds, seed {seed}"
    yield f"{'Player':8}{'Wins':>6}{'Share':>8}{'95% interval':>17}{'Points a round':>16}"
    for player, level in enumerate(levels):
        wins, played, low, high, points = standing(duplicates, player)
        interval = f"{low:.1%} to {high:.1%}"
        yield f"{level:8}{wins:6}{wins / played:8.1%}{interval:>17}{points:16.1f}"
