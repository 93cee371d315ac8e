"""A profile's charts. Positions and sizes are in percent, measured from the top left."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_noop

from games.leaderboards import ratings

MIN_BARS, MAX_BARS = 7, 24
MAX_POINTS = 200

# The first of these that fits all the games is used: its name, and the first day of a day's period.
PERIODS: list[tuple[str, Callable[[date], date]]] = [
    (gettext_noop("Games and wins each day"), lambda day: day),
    (gettext_noop("Games and wins each week"), lambda day: day - timedelta(days=day.weekday())),
    (gettext_noop("Games and wins each month"), lambda day: day.replace(day=1)),
]


class Bar(NamedTuple):
    start: date
    games: int
    wins: int
    x: str
    games_top: int
    wins_top: int


class WinsChart(NamedTuple):
    title: str
    bars: list[Bar]
    bar_width: str
    most: int


class LineChart(NamedTuple):
    points: str
    low: int
    high: int
    since: datetime
    until: datetime


def wins_over_time(games: list[tuple[datetime, bool]]) -> WinsChart | None:
    """Up to today. Of more than two years, the last two are shown."""
    if not games:
        return None
    days = [(timezone.localdate(at), won) for at, won in games]
    first_day = min(day for day, _won in days)
    fitting = (period for period in PERIODS if _last_starts(period[1], first_day)[0] <= first_day)
    title, start_of = next(fitting, PERIODS[-1])
    starts = _last_starts(start_of, first_day)
    played = Counter(start_of(day) for day, _won in days)
    won = Counter(start_of(day) for day, has_won in days if has_won)
    most, step = max(1, *(played[start] for start in starts)), 100 / len(starts)
    bars = [
        Bar(
            start,
            played[start],
            won[start],
            f"{(index + 0.1) * step:.1f}",
            100 - 100 * played[start] // most,
            100 - 100 * won[start] // most,
        )
        for index, start in enumerate(starts)
    ]
    return WinsChart(title, bars, f"{0.8 * step:.1f}", most)


def _last_starts(start_of: Callable[[date], date], first_day: date) -> list[date]:
    starts = [start_of(timezone.localdate())]
    while len(starts) < MIN_BARS or (starts[-1] > first_day and len(starts) < MAX_BARS):
        starts.append(start_of(starts[-1] - timedelta(days=1)))
    return starts[::-1]


def rating_over_time(changes: list[tuple[datetime, float]]) -> LineChart | None:
    """A step for each of the latest rated games."""
    if not changes:
        return None
    sums = accumulate((change for _at, change in changes), initial=0.0)
    course = [ratings.rating_for(total) for total in sums][-MAX_POINTS - 1 :]
    return line_chart(course, min(course), max(course), changes[-MAX_POINTS:][0][0], changes[-1][0])


def loss_over_time(losses: list[tuple[datetime, float]]) -> LineChart | None:
    """The points lost a decision in each reviewed game. One game alone gives a level line."""
    if not losses:
        return None
    course = [loss for _at, loss in losses] * (2 if len(losses) == 1 else 1)
    return line_chart(course, 0, max(ceil(max(course)), 1), losses[0][0], losses[-1][0])


def line_chart(
    course: Sequence[float], low: int, high: int, since: datetime, until: datetime
) -> LineChart:
    points = " ".join(
        f"{100 * index / (len(course) - 1):.1f},{100 * (high - value) / max(high - low, 1):.1f}"
        for index, value in enumerate(course)
    )
    return LineChart(points, low, high, since, until)
