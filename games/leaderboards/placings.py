"""Who came where in a game, why, and what each earned. A pure function of the facts given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from games.models import Level, PlacingReason
from games.rummy import Rules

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


def decide(
    seats: Sequence[SeatFacts], rules: Rules, rounds_played: int, *, was_cut_short: bool = False
) -> list[SeatResult]:
    """A game that `was_cut_short` gives the points of a game to its winner's total."""
    sides = [rules.side_of(number, len(seats)) for number in range(1, len(seats) + 1)]
    teams = _teams(seats, sides)
    places = _places(seats, teams)
    changes = ratings.changes([seat.skill for seat in seats], places, teams)

    results = []
    for seat, side, place, change in zip(seats, sides, places, changes, strict=True):
        others = [other for number, other in enumerate(seats, start=1) if number not in side]
        is_alone = all(other.level for other in seats if other is not seat)
        reason, against = _reason(seat), max(other.level for other in others) if is_alone else 0
        # A game that is resigned in its first round gives a win, but no points to trade in.
        earns = place == 1 and reason is PlacingReason.PLAYED_OUT and rounds_played > 0
        beaten = sorted({other.identity for other in others if not other.level}) if earns else []
        target = min(max(seat.total, 0), rules.target) if was_cut_short else rules.target
        points = _points(seat, others, beaten, target) // len(side) if earns else 0
        on_win_lists = earns and bool(against) and not seat.took_hints
        results.append(SeatResult(place, reason, points, beaten, against, on_win_lists, change))
    return results


def _teams(seats: Sequence[SeatFacts], sides: list[tuple[int, ...]]) -> list[ratings.Team]:
    """Return those who are placed together: a side, without anyone who has resigned."""
    teams = set()
    for side in sides:
        resigned = {number - 1 for number in side if seats[number - 1].resigned_at}
        teams.add(tuple(number - 1 for number in side if number - 1 not in resigned))
        teams |= {(index,) for index in resigned}
    return sorted(filter(None, teams))


def _places(seats: Sequence[SeatFacts], teams: list[ratings.Team]) -> list[int]:
    def has_person(team: ratings.Team) -> bool:
        return any(not (seats[index].level or seats[index].resigned_at) for index in team)

    remaining = list(filter(has_person, teams))
    has_resigned = any(seat.resigned_at for seat in seats)
    last_standing = remaining[0] if has_resigned and len(remaining) == 1 else None
    ranks = {
        team: min(_rank(seats[index], team == last_standing) for index in team) for team in teams
    }
    places = {
        index: 1 + sum(other < rank for other in ranks.values())
        for team, rank in ranks.items()
        for index in team
    }
    return [places[index] for index in range(len(seats))]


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


def _points(seat: SeatFacts, others: list[SeatFacts], beaten: list[int], target: int) -> int:
    points = sum(POINTS_PER_PERSON >> seat.recent_wins.get(identity, 0) for identity in beaten)
    points += sum(POINTS_BY_LEVEL.get(other.level, 0) for other in others)
    points = points * target // STANDARD_TARGET
    return points // 2 if seat.took_hints else points
