"""The leaderboards. A player's rows are summed anew from their awards whenever those change."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import User
from games.models import Season, Standing

from . import ratings

EXPERIENCE, RATING = "experience", "rating"


class Period(NamedTuple):
    key: str
    start: datetime
    end: datetime | None = None


def periods() -> dict[str, Period]:
    """The present week, month and season in Swedish time, and all time."""
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    monday, first = today - timedelta(days=today.weekday()), today.replace(day=1)
    present = {
        "week": Period(f"{today:%G-W%V}", monday, monday + timedelta(days=7)),
        "month": Period(f"{today:%Y-%m}", first, (first + timedelta(days=31)).replace(day=1)),
    }
    if season := Season.objects.last():
        present["season"] = Period(f"season {season.pk}", season.started_at)
    return present | {"all": Period("all", datetime(2000, 1, 1, tzinfo=UTC))}


def ended_seasons() -> dict[Season, Period]:
    """Return each season that a later one has ended, the latest first."""
    pairs = reversed(list(pairwise(Season.objects.order_by("pk"))))
    return {
        one: Period(f"season-{one.pk}", one.started_at, later.started_at) for one, later in pairs
    }


@transaction.atomic
def recount(user: User) -> None:
    awards = user.awards.filter(voided=False)
    skill = awards.aggregate(mu=Sum("mu_change", default=0.0))["mu"]
    shown = bool(user.name) and not (user.unlisted or user.banned)
    rows = []
    for key, start, _end in periods().values():
        values: Counter[str] = Counter()
        for group in (
            awards.filter(granted_at__gte=start)
            .values("against")
            .annotate(
                experience=Sum("points"),
                wins=Count("pk", filter=Q(on_win_lists=True)),
                rated=Count("mu_change"),
            )
        ):
            values[EXPERIENCE] += group["experience"]
            values[str(group["against"])] += group["wins"]
            if group["rated"]:
                values[RATING] = ratings.rating_for(skill)
        rows += [
            Standing(user=user, board=board, period=key, value=value, shown=shown)
            for board, value in values.items()
            if value
        ]
    user.standings.all().delete()
    Standing.objects.bulk_create(rows)
