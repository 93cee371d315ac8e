from typing import Any

from django.http import HttpRequest

from .guests import player_of
from .looks import LOOKS, looks_of


def visitor(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "user"):  # refused before it reached the middleware
        return {}
    return {
        "player": player_of(request),
        "looks": looks_of(request),
        "all_looks": LOOKS,
        "origin": f"{request.scheme}://{request.get_host()}",
    }
