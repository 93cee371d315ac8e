"""A player's luck over many games, and their results with it taken out."""

from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Placing

from .charts import MAX_POINTS, LineChart, line_chart


class LuckOverTime(NamedTuple):
    games: int
    points: int
    wins: int
    wins_without_luck: int
    chart: LineChart


def luck_over_time(placings: QuerySet[Placing]) -> LuckOverTime | None:
    """Sum up the latest of these whose games were measured and played out."""
    measured = placings.filter(place_without_luck__isnull=False).order_by(
        "-seat__table__finished_at"
    )
    rows = list(
        measured.values_list("seat__table__finished_at", "luck", "place", "place_without_luck")[
            :MAX_POINTS
        ]
    )[::-1]
    moments = [at for at, *_figures in rows if at]
    if not moments:
        return None
    course = list(accumulate((luck or 0 for _at, luck, *_places in rows), initial=0))
    reach = max(1, *map(abs, course))
    wins, wins_without_luck = (sum(row[column] == 1 for row in rows) for column in (2, 3))
    chart = line_chart(course, -reach, reach, moments[0], moments[-1])
    return LuckOverTime(len(rows), course[-1], wins, wins_without_luck, chart)
