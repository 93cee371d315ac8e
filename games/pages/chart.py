"""A chart of stacked bars, in per cent of its box, so that it fills any width."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

DAYS_BETWEEN_LABELS = 7


class DayBar(NamedTuple):
    day: date
    lower: int
    upper: int
    x: float  # the middle
    lower_height: float
    height: float
    is_labelled: bool


class BarChart(NamedTuple):
    bars: list[DayBar]
    middle: int
    top: int


def stacked_bars(days: Sequence[tuple[date, int, int]]) -> BarChart:
    highest = max(lower + upper for _, lower, upper in days)
    round_numbers = (first * 10**zeros for zeros in count() for first in (1, 2, 3, 4, 5, 6, 8))
    middle = next(number for number in round_numbers if 2 * number >= highest)
    bars = [
        DayBar(
            day,
            lower,
            upper,
            x=100 * (index + 0.5) / len(days),
            lower_height=50 * lower / middle,
            height=50 * (lower + upper) / middle,
            is_labelled=(len(days) - 1 - index) % DAYS_BETWEEN_LABELS == 0,
        )
        for index, (day, lower, upper) in enumerate(days)
    ]
    return BarChart(bars, middle, 2 * middle)
