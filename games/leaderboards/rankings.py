"""Top lists and profiles."""

from math import isqrt
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import DailyEntry, Level, Standing
from games.services import ratings
from games.services.standings import EXPERIENCE, RATING

TOP, HISTORY = 50, 20
LEVEL_STEP = 20  # level 2 takes this much, level 3 twice as much more, and so on


class Place(NamedTuple):
    number: int
    user: User
    value: int


def boards() -> dict[str, str]:
    wins = {
        level: _("Wins: %(level)s") % {"level": label.lower()} for level, label in Level.choices
    }
    return {EXPERIENCE: _("Experience"), RATING: _("Rating"), **wins}


def top_list(board: str, period: str, player: User | None) -> list[Place]:
    rows = Standing.objects.filter(board=board, period=period)
    own = rows.filter(user=player).values_list("value", flat=True).first() if player else 0
    return _ranked(rows.filter(shown=True), "value", player, own or 0)


def daily_list(entry: DailyEntry) -> list[Place]:
    shown = entry.daily.entries.filter(
        score__isnull=False, user__unlisted=False, user__banned=False
    )
    return _ranked(shown, "score", entry.user, entry.score or 0)


def _ranked(rows: QuerySet[Any], field: str, player: User | None, own: int) -> list[Place]:
    """The best, and then the player if they are not among them. Equals share a place."""
    places: list[Place] = []
    for number, row in enumerate(
        rows.select_related("user").order_by(f"-{field}", "user")[:TOP], 1
    ):
        tied = places and places[-1].value == getattr(row, field)
        places.append(Place(places[-1].number if tied else number, row.user, getattr(row, field)))
    if player and all(place.user != player for place in places):
        places.append(Place(rows.filter(**{f"{field}__gt": own}).count() + 1, player, own))
    return places


def level_of(experience: int) -> int:
    return (1 + isqrt(1 + 8 * experience // LEVEL_STEP)) // 2


def experience_for(level: int) -> int:
    return LEVEL_STEP * level * (level - 1) // 2


def profile_of(user: User) -> dict[str, Any]:
    awards = user.awards.filter(voided=False)
    sums = {
        "games": Count("pk"),
        "wins": Count("pk", filter=Q(won=True)),
        "all_rounds": Sum("rounds", default=0),
        "all_points": Sum("total", default=0),
        "best": Max("best_round"),
    }
    overall = awards.aggregate(**sums, experience=Sum("points", default=0), skill=Sum("mu_change"))
    by_level = {row["against"]: row for row in awards.values("against").annotate(**sums)}
    rows = [
        (label, by_level[key])
        for key, label in [("", _("People")), *Level.choices]
        if key in by_level
    ]
    level = level_of(overall["experience"])
    latest = awards.select_related("seat__table").prefetch_related("seat__table__seats")
    return {
        "experience": overall["experience"],
        "level": level,
        "progress": overall["experience"] - experience_for(level),
        "span": experience_for(level + 1) - experience_for(level),
        "next_level_at": experience_for(level + 1),
        "rating": None
        if overall["skill"] is None
        else ratings.START + ratings.in_points(overall["skill"]),
        "statistics": [
            (label, row, round(row["all_points"] / max(row["all_rounds"], 1)))
            for label, row in ([*rows, (_("Total"), overall)] if rows else [])
        ],
        "history": [
            (award, [seat for seat in award.seat.table.seats.all() if seat != award.seat])
            for award in latest.order_by("-pk")[:HISTORY]
        ],
    }
