"""The few verdicts of a game that are worth a player's time."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rummy.record import Record

from .choices import Decision, decisions
from .judging import judge
from .verdicts import Verdict

MOST_MISTAKES = 3


class Review(NamedTuple):
    mistakes: tuple[Verdict, ...]  # costliest first
    best: Verdict | None
    loss: float  # the points lost a decision, over the whole game


def summarise(verdicts: Sequence[Verdict]) -> Review:
    told = [verdict for verdict in verdicts if verdict.reasons]
    mistakes = sorted((v for v in told if v.better), key=lambda v: (-v.points, v.line))
    best = min((v for v in told if not v.better), key=lambda v: (-v.gain, v.line), default=None)
    loss = sum(verdict.points for verdict in verdicts) / max(len(verdicts), 1)
    return Review(tuple(mistakes[:MOST_MISTAKES]), best, loss)


def conclude(made: Sequence[Decision], verdicts: Sequence[Verdict], seed: int = 0) -> list[Verdict]:
    """Once every decision is judged, explain those that the review tells of."""
    from .notes import add_reasons  # brings in numba

    return add_reasons(made, verdicts, seed)


def review(record: Record, seat: int, seed: int = 0) -> Review:
    made = decisions(record, seat)
    return summarise(conclude(made, [judge(decision, seed) for decision in made], seed))
