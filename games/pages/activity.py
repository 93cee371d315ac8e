"""How many played on each of the last days. docs/admin.md defines the figures."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.models import Clock, Seat, Status, Table
from games.models.table import WITH_A_RESULT
from games.tables.kinds import whole_game_names

DAYS = 30
CACHE_SECONDS = 3600
ABANDONED_AFTER = timedelta(seconds=max(Clock.values))


class DayFigures(NamedTuple):
    day: date
    new: int
    returning: int
    finished: int
    abandoned: int


def last_days() -> list[DayFigures]:
    """Oldest first. Only today is counted for every request."""
    today = timezone.localdate()
    key = f"activity:{today}"
    if (earlier := cache.get(key)) is None:
        earlier = [_count(today - timedelta(ago)) for ago in range(DAYS - 1, 0, -1)]
        cache.set(key, earlier, CACHE_SECONDS)
    return [*earlier, _count(today)]


def _count(day: date) -> DayFigures:
    start, end = (
        timezone.make_aware(datetime.combine(midnight, time()))
        for midnight in (day, day + timedelta(1))
    )
    return DayFigures(day, *_count_players(start, end), *_count_games(start, end))


def _count_players(start: datetime, end: datetime) -> tuple[int, int]:
    dealt = Seat.objects.filter(table__version__gt=0)
    seats = dealt.filter(table__created_at__gte=start, table__created_at__lt=end)
    has_played = Exists(dealt.filter(user=OuterRef("pk"), table__created_at__lt=start))
    counts = User.objects.filter(pk__in=seats.values("user")).aggregate(
        all=Count("pk"), returning=Count("pk", filter=Q(has_played))
    )
    return counts["all"] - counts["returning"], counts["returning"]


def _count_games(start: datetime, end: datetime) -> tuple[int, int]:
    # Naming the statuses lets the database use its index on status and last move.
    games = Table.objects.filter(
        status__in=[Status.PLAYING, Status.BETWEEN_ROUNDS, Status.FINISHED],
        moved_at__gte=start,
        moved_at__lt=end,
        kind__in=whole_game_names(),
        version__gt=0,
    )
    is_over = Q(status=Status.FINISHED) | Q(moved_at__lt=timezone.now() - ABANDONED_AFTER)
    counts = games.aggregate(
        over=Count("pk", filter=is_over), finished=Count("pk", filter=Q(outcome__in=WITH_A_RESULT))
    )
    return counts["finished"], counts["over"] - counts["finished"]
