"""Who came where in a game, why, and what each earned. A pure function of the facts given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from games.models import Level, PlacingReason

from . import ratings

POINTS_PER_PERSON = 30
POINTS_BY_LEVEL: dict[int, int] = {
    Level.ONE: 5,
    Level.EASY: 10,
    Level.THREE: 15,
    Level.MEDIUM: 20,
    Level.FIVE: 25,
    Level.SIX: 30,
    Level.HARD: 40,
    Level.EXPERT: 60,
}
STANDARD_TARGET = 500
ANY_GUEST = 0


@dataclass(frozen=True)
class SeatFacts:
    total: int
    level: int = 0  # a computer's
    identity: int = ANY_GUEST  # an account's id
    moves: int = 0
    own_moves: int = 0
    resigned_at: datetime | None = None
    took_hints: bool = False
    skill: ratings.Skill | None = None  # only in a rated game
    recent_wins: Mapping[int, int] = field(default_factory=dict)  # over each identity


class SeatResult(NamedTuple):
    place: int
    reason: PlacingReason
    points: int
    beaten: list[int]  # the identities that the points were for
    against: int  # the hardest level, in a game with no other person
    on_win_lists: bool
    skill_change: ratings.Skill | None


def decide(seats: Sequence[SeatFacts], target: int, rounds_played: int) -> list[SeatResult]:
    remaining = [seat for seat in seats if not (seat.level or seat.resigned_at)]
    has_resigned = any(seat.resigned_at for seat in seats)
    last_standing = remaining[0] if has_resigned and len(remaining) == 1 else None
    ranks = [_rank(seat, seat is last_standing) for seat in seats]
    places = [1 + sum(other < rank for other in ranks) for rank in ranks]
    changes = ratings.changes([seat.skill for seat in seats], places)

    results = []
    for seat, place, change in zip(seats, places, changes, strict=True):
        others = [other for other in seats if other is not seat]
        reason, against = _reason(seat), _hardest_level(others)
        # A game that is resigned in its first round gives a win, but no points to trade in.
        earns = place == 1 and reason is PlacingReason.PLAYED_OUT and rounds_played > 0
        beaten = sorted({other.identity for other in others if not other.level}) if earns else []
        points = _points(seat, others, beaten, target) if earns else 0
        on_win_lists = earns and bool(against) and not seat.took_hints
        results.append(SeatResult(place, reason, points, beaten, against, on_win_lists, change))
    return results


def _reason(seat: SeatFacts) -> PlacingReason:
    if seat.resigned_at:
        return PlacingReason.RESIGNED
    if not seat.level and seat.own_moves * 2 < seat.moves:
        return PlacingReason.STAND_IN
    return PlacingReason.PLAYED_OUT


def _rank(seat: SeatFacts, is_last_standing: bool) -> tuple[int, float]:
    """Lower is better. Of those who resigned, the first to do so is last."""
    group = -1 if is_last_standing else list(PlacingReason).index(_reason(seat))
    return group, -(seat.resigned_at.timestamp() if seat.resigned_at else seat.total)


def _hardest_level(others: list[SeatFacts]) -> int:
    levels = [other.level for other in others]
    return max(levels) if all(levels) else 0


def _points(seat: SeatFacts, others: list[SeatFacts], beaten: list[int], target: int) -> int:
    points = sum(POINTS_PER_PERSON >> seat.recent_wins.get(identity, 0) for identity in beaten)
    points += sum(POINTS_BY_LEVEL.get(other.level, 0) for other in others)
    points = points * target // STANDARD_TARGET
    return points // 2 if seat.took_hints else points
