from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .guests import player_of
from .looks import LOOKS, looks_of
from .models import Site


def visitor(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "user"):  # refused before it reached the middleware
        return {}
    return {
        "player": player_of(request),
        "site_settings": SimpleLazyObject(Site.load),
        "looks": looks_of(request),
        "all_looks": LOOKS,
        "origin": f"{request.scheme}://{request.get_host()}",
    }
