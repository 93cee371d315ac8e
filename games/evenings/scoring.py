"""How an evening counts. Pure functions of the results, built on a league's shares."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.clubs.scoring import WHOLE, places, share

TABLE_POINTS = 12  # for beating the whole table


class SeatOutcome(NamedTuple):
    member: int
    place: int | None  # None at a table with no result
    total: int = 0
    was_absent: bool = False


class EveningScore(NamedTuple):
    member: int
    place: int
    points: int
    margin: int | None  # card points above the averages of their tables, if they have any total


def table_points(seat: SeatOutcome, table: Sequence[SeatOutcome]) -> int:
    if seat.was_absent:
        return 0
    if seat.place is None:
        return TABLE_POINTS // 2
    return TABLE_POINTS * share(seat.place, [other.place or 0 for other in table]) // WHOLE


def evening_standings(
    members: Sequence[int], tables: Iterable[Sequence[SeatOutcome]]
) -> list[EveningScore]:
    """`tables` are those that have ended. Equals stay in the order of `members`."""
    points: Counter[int] = Counter()
    margins: Counter[int] = Counter()
    for table in tables:
        points.update({seat.member: table_points(seat, table) for seat in table})
        totals = {seat.member: seat.total for seat in table if seat.place and not seat.was_absent}
        for member, total in totals.items():
            margins[member] += total - round(sum(totals.values()) / len(totals))
    keys = [(-points[member], member not in margins, -margins[member]) for member in members]
    scores = [
        EveningScore(member, place, points[member], margins.get(member))
        for member, place in zip(members, places(keys), strict=True)
    ]
    return sorted(scores, key=lambda score: score.place)
