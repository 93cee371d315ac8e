"""A review of one seat's game: the steps in order, and the few verdicts that it tells of.

The steps bring in numba, so they are imported only when they are used.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.rummy.record import Record

from .choices import Decision, decisions
from .verdicts import Verdict

MOST_MISTAKES = 3
FEWEST_TO_COMPARE = 30  # decisions, before a loss is likened to a level's
# The points that each level loses a decision against `hard`. docs/coach.md has the method.
LOSS_OF_LEVELS = (6.3, 5.7, 5.3, 4.9, 3.9, 3.3, 2.4, 0.3)


class Notes(NamedTuple):
    mistakes: tuple[Verdict, ...]  # costliest first
    best: Verdict | None


def review(record: Record, seat: int, seed: int = 0) -> list[Verdict]:
    """Judge each of a seat's decisions, and explain those that are worth a player's time."""
    made = decisions(record, seat)
    return conclude(made, [judge(decision, seed) for decision in made], seed)


def judge(decision: Decision, seed: int = 0) -> Verdict:
    from . import judging

    return judging.judge(decision, seed)


def conclude(made: Sequence[Decision], verdicts: Sequence[Verdict], seed: int = 0) -> list[Verdict]:
    """Once every decision is judged, explain those that the review tells of."""
    from .selecting import add_reasons

    return add_reasons(made, verdicts, seed)


def notes_among(explained: Sequence[Verdict]) -> Notes:
    """Sort the verdicts that have been explained into the costliest mistakes and the best move."""
    mistakes = sorted((v for v in explained if v.better), key=lambda v: (-v.points, v.line))
    good_moves = (v for v in explained if not v.better)
    best = min(good_moves, key=lambda v: (-v.gain, v.line), default=None)
    return Notes(tuple(mistakes[:MOST_MISTAKES]), best)


def loss_per_decision(verdicts: Sequence[Verdict]) -> float:
    return sum(verdict.points for verdict in verdicts) / max(len(verdicts), 1)


def level_like(loss: float) -> int:
    """Return the level whose points lost a decision are nearest to these."""
    return 1 + min(range(len(LOSS_OF_LEVELS)), key=lambda index: abs(LOSS_OF_LEVELS[index] - loss))
