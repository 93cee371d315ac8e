"""A player's level, statistics and latest games."""

from math import isqrt
from typing import Any

from django.db.models import Count, Max, Q, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from games.leaderboards import ratings
from games.models import Level

MAX_HISTORY = 20
LEVEL_STEP = 20  # level 2 takes this much, level 3 twice as much more, and so on


def level_for(experience: int) -> int:
    return (1 + isqrt(1 + 8 * experience // LEVEL_STEP)) // 2


def experience_for(level: int) -> int:
    return LEVEL_STEP * level * (level - 1) // 2


def profile_context(user: User) -> dict[str, Any]:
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
    level = level_for(overall["experience"])
    latest = user.awards.select_related("seat__table", "seat__placing").prefetch_related(
        "seat__table__seats"
    )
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
            (
                award,
                ratings.change_of(award),
                [seat for seat in award.seat.table.seats.all() if seat != award.seat],
            )
            for award in latest.order_by("-pk")[:MAX_HISTORY]
        ],
    }
