"""The few verdicts of a game that are worth a player's time."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rummy import Move
from games.rummy.record import Record

from .choices import decisions
from .judging import judge
from .reasons import Remark
from .verdicts import Verdict

MOST_MISTAKES = 3


class Finding(NamedTuple):
    line: int
    move: Move  # the better move; for the best move of the game, the one made
    points: int
    reason: Remark


class Review(NamedTuple):
    mistakes: tuple[Finding, ...]  # costliest first
    best: Finding | None


def summarise(verdicts: Iterable[Verdict]) -> Review:
    mistakes, good_moves = [], []
    for verdict in verdicts:
        if verdict.reason and verdict.better:
            mistakes.append(Finding(verdict.line, verdict.better, verdict.points, verdict.reason))
        elif verdict.reason:
            good_moves.append(Finding(verdict.line, verdict.move, verdict.gain, verdict.reason))
    return Review(
        tuple(sorted(mistakes, key=_most_points_first)[:MOST_MISTAKES]),
        min(good_moves, key=_most_points_first, default=None),
    )


def review(record: Record, seat: int, seed: int = 0) -> Review:
    return summarise(judge(decision, seed) for decision in decisions(record, seat))


def _most_points_first(finding: Finding) -> tuple[int, int]:
    return -finding.points, finding.line
