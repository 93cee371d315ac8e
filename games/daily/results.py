"""How a player has done in the deal of the day: on one day, and over a month."""

from calendar import Calendar
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.common.times import end_of
from games.leaderboards.rankings import Rank, rank_rows
from games.models import DailyEntry, Status


class DayResult(NamedTuple):
    day: date
    entry: DailyEntry | None
    place: int | None = None  # for an unranked entry, where it would have come
    out_of: int = 0

    @property
    def has_score(self) -> bool:
        return self.entry is not None and self.entry.score is not None

    @property
    def is_voided(self) -> bool:
        return self.entry is not None and self.entry.voided

    @property
    def deadline(self) -> datetime:
        return end_of(self.day)

    @property
    def is_late(self) -> bool:
        finished_at = self.entry.table.finished_at if self.entry else None
        return finished_at is not None and finished_at >= self.deadline


def today_for(player: User | None) -> DayResult:
    return result_for(player, timezone.localdate())


def result_for(player: User | None, day: date) -> DayResult:
    entry = player.daily_entries.filter(daily=day).first() if player else None
    if entry is None or entry.score is None or entry.voided:
        return DayResult(day, entry)
    listed = listed_entries(day)
    if entry.ranked and not listed.filter(pk=entry.pk).exists():  # hidden by a moderator
        return DayResult(day, entry)
    place = listed.filter(score__gt=entry.score).count() + 1
    return DayResult(day, entry, place, listed.count() + (not entry.ranked))


def overdue_for(player: User, today: date) -> list[DayResult]:
    """Return the deals of earlier days that are unfinished, or were finished today."""
    unfinished = ~Q(table__status=Status.FINISHED)
    late = Q(score__isnull=False, table__finished_at__date=today)
    entries = player.daily_entries.filter(unfinished | late, daily__lt=today).order_by("-daily")
    return [DayResult(entry.daily_id, entry) for entry in entries.select_related("table")]


def calendar_for(player: User, month: date) -> list[list[DayResult | None]]:
    """Weeks from Monday, with None for the days of other months."""
    entries = player.daily_entries.filter(
        daily__day__year=month.year, daily__day__month=month.month
    )
    by_day = {entry.daily_id: entry for entry in entries.select_related("table")}
    return [
        [DayResult(day, by_day.get(day)) if day.month == month.month else None for day in week]
        for week in Calendar().monthdatescalendar(month.year, month.month)
    ]


def daily_list(day: date) -> list[Rank]:
    """Return the best of a day, for the admin. Players see only those whom they know."""
    return rank_rows(listed_entries(day), listed_entries(day), "score", None)


def listed_entries(day: date) -> QuerySet[DailyEntry]:
    return DailyEntry.objects.filter(
        daily=day,
        score__isnull=False,
        ranked=True,
        voided=False,
        user__unlisted=False,
        user__banned=False,
    )
