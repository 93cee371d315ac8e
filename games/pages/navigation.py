"""The lobby and the leaderboard are linked to only while they have something to show."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.leaderboards.rankings import has_ranks
from games.lobby.matchmaking import has_open_tables


def context_processor(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "user"):  # refused before it reached the middleware
        return {}
    return {
        "has_lobby": SimpleLazyObject(has_open_tables),
        "has_leaderboard": SimpleLazyObject(has_ranks),
    }
