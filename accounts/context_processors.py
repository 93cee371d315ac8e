from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from .guests import get_player
from .links import link_for_others
from .models import Site
from .models.user import Pace
from .other_guests import other_guests
from .preferences import PREFERENCES, get_preferences
from .refusals import take_typed


def visitor(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "user"):  # refused before it reached the middleware
        return {}
    return {
        "player": get_player(request),
        "other_guests": SimpleLazyObject(lambda: other_guests(request)),
        "site_settings": SimpleLazyObject(Site.load),
        "typed": take_typed(request),
        "sends_mail": settings.SENDS_MAIL,
        "preferences": get_preferences(request, get_player(request)),
        "all_preferences": PREFERENCES,
        "paces": Pace.choices,
        "origin": link_for_others(request),
    }
