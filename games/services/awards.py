"""Experience points."""

from games.models import Award, Level, Seat, Table

POINTS_FOR_A_PERSON = 30
POINTS_BY_LEVEL: dict[str, int] = {
    Level.EASY: 10,
    Level.MEDIUM: 20,
    Level.HARD: 40,
    Level.EXPERT: 60,
}
USUAL_TARGET = 500


def grant(table: Table) -> None:
    """One row for each person. The seat is unique among awards, so none comes twice."""
    for seat in table.people:
        won = seat.number == table.game.winner
        points = points_for_winning(table, seat) if won else 0
        Award.objects.create(seat=seat, user_id=seat.user_id, won=won, points=points)


def points_for_winning(table: Table, seat: Seat) -> int:
    beaten = (other for other in table.seating if other != seat)
    points = sum(POINTS_BY_LEVEL.get(other.level, POINTS_FOR_A_PERSON) for other in beaten)
    points = points * table.game.rules.target // USUAL_TARGET
    return points // 2 if seat.took_hints else points
