"""`spelbordet arena`: play levels against each other and say who wins."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from games.bots.habits import Habits
from games.bots.levels import PLAYERS, choose, level_named, warm_up
from games.bots.match import GameScore, play_duplicate, rotations, standing
from games.rummy import Move, Rules, SeatView, Unreadable, parse_rules
from games.rummy.rules import SEATS

LEVEL_HELP = "1 to 8, easy, medium, hard, expert, plain or solo"
Played = tuple[list[GameScore], dict[str, Habits]]


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    levels, rules = options.levels, options.rules
    if unknown := [level for level in levels if level_named(level) not in PLAYERS]:
        parser.error(f"{unknown[0]!r} is not a level: choose from {LEVEL_HELP}")
    if len(levels) not in SEATS:
        parser.error(f"name {SEATS[0]} to {SEATS[-1]} players")
    if not rules.can_deal(len(levels)):
        parser.error(f"these rules leave too small a stock for {len(levels)} players")
    if not rules.can_seat(len(levels)):
        parser.error("partners need 4, 6 or 8 players")
    if "expert" in map(level_named, levels):
        warm_up()  # compile once, and not in every process
    a_deal = rotations(levels)
    seeds = [f"{options.seed} {number}" for number in range(-(-options.games // a_deal))]
    playing = _each(partial(_play, rules, levels), seeds, options.jobs)
    duplicates, habits = [], dict.fromkeys(levels, Habits())
    with tqdm(total=len(seeds) * a_deal, unit="game", disable=None, leave=False) as bar:
        for duplicate, seen in playing:
            duplicates.append(duplicate)
            habits = {level: habits[level] + seen[level] for level in habits}
            bar.update(len(duplicate))
    print(*_report(rules, levels, options.seed, duplicates), sep="\n")
    if options.habits:
        print("", *_habit_table(habits), sep="\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spelbordet arena",
        description="Play computer players against each other, each deal from every seat.",
        epilog="Example: spelbordet arena hard plain --games 200 --rules classic",
    )
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help=LEVEL_HELP)
    parser.add_argument("--habits", action="store_true", help="also say how each level played")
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


def _play(rules: Rules, levels: Sequence[str], seed: str) -> Played:
    habits = {level: Habits() for level in levels}

    def ask(view: SeatView, level: str, luck: int) -> Move | None:
        if move := choose(view, level, luck):
            habits[level].note(view, move)
        return move

    return play_duplicate(rules, levels, seed, ask), habits


def _each(play: Callable[[str], Played], seeds: Sequence[str], jobs: int) -> Iterator[Played]:
    if jobs == 1:
        yield from map(play, seeds)
        return
    with ProcessPoolExecutor(min(jobs, len(seeds)), get_context("spawn")) as pool:
        yield from pool.map(play, seeds)


def _report(
    rules: Rules, levels: Sequence[str], seed: int, duplicates: Sequence[list[GameScore]]
) -> Iterator[str]:
    games = [outcome for duplicate in duplicates for outcome in duplicate]
    yield f"{rules}: {len(games)} games, {sum(game.rounds for game in games)} rounds, seed {seed}"
    yield f"{'Player':8}{'Wins':>6}{'Share':>8}{'95% interval':>17}{'Points a round':>16}"
    for player, level in enumerate(levels):
        wins, played, low, high, points = standing(duplicates, player)
        interval = f"{low:.1%} to {high:.1%}"
        yield f"{level:8}{wins:6}{wins / played:8.1%}{interval:>17}{points:16.1f}"


def _habit_table(habits: dict[str, Habits]) -> Iterator[str]:
    yield f"{'Player':8}{'Takes':>7}{'Cards a take':>14}{'Holds a meld back':>19}"
    for level, seen in habits.items():
        takes, held = seen.takes / seen.turns, seen.held_back / seen.turns
        yield f"{level:8}{takes:7.0%}{seen.cards_taken / max(seen.takes, 1):14.1f}{held:19.0%}"
