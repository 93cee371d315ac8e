"""What runs in a worker process. It imports no Django."""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

from games import bots, coach, rummy
from games.coach.habits import Tallies, count_habits
from games.coach.luck import RoundLuck, luck_of_rounds

T = TypeVar("T")

MAX_CPU_SECONDS = 120  # for one task


def init_worker(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Linux keeps a core for a process that is only nice, while the tables queue for the others.
    if niceness and hasattr(os, "SCHED_IDLE"):
        with suppress(OSError):  # a sandbox may refuse
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    Thread(target=_exit_with_parent, daemon=True).start()


def run_with_limit(task: Callable[..., T], *args: Any) -> T:
    """A task that never ends kills its process, which is then replaced."""
    signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
    return task(*args)


def _exit_with_parent() -> None:
    server = parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def judge_some(record: bytes, seat: int, start: int, count: int) -> tuple[list[coach.Verdict], int]:
    """Verdicts on some of a seat's decisions in a pickled record, and how many it has in all."""
    decisions = _decisions(record, seat)
    return [coach.judge(decision) for decision in decisions[start : start + count]], len(decisions)


def conclude(
    record: bytes, seat: int, stored: list[dict[str, Any]]
) -> tuple[list[coach.Verdict], Tallies]:
    """Return a seat's stored verdicts with reasons for those that matter most, and its habits."""
    verdicts = coach.conclude(_decisions(record, seat), [*map(coach.Verdict.load, stored)])
    return verdicts, count_habits(pickle.loads(record), seat, verdicts)


@lru_cache(maxsize=1)
def _decisions(record: bytes, seat: int) -> list[coach.Decision]:
    return coach.decisions(pickle.loads(record), seat)


def play_against_expert(rules: rummy.Rules, deal: rummy.Deal, seed: int, level: int) -> int:
    """Return the first seat's score when that level plays it."""
    game = rummy.open_round(rummy.new_game(rules, len(deal.hands)), deal)
    while not game.round_over:
        name = bots.LEVELS[level - 1] if game.turn == 1 else "expert"
        move = bots.choose(rummy.seat_view(game, game.turn), name, seed)
        assert move is not None
        game = rummy.apply(game, game.turn, move)
    return game.results[0][0]


def measure_luck(record: bytes) -> list[RoundLuck]:
    return luck_of_rounds(pickle.loads(record))
