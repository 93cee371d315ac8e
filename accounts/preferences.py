"""How the cards look and sound. This belongs to a device, so it is kept in a cookie.

Only large cards follow the person, whose eyes are the same on every device.
"""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from .models import User

COOKIE = "looks"
LARGE_CARDS = "large-cards"
PREFERENCES = {
    LARGE_CARDS: _("Larger cards and text"),
    "four-colours": _("Four-colour deck"),
    "card-sounds": _("Soft card sounds"),
    "muted": _("No chime on my turn"),
    "no-keys": _("No letter shortcuts"),
}


def get_preferences(request: HttpRequest, player: User | None) -> list[str]:
    keys = set(request.COOKIES.get(COOKIE, "").split("."))
    if player and player.large_cards is not None:
        keys = keys | {LARGE_CARDS} if player.large_cards else keys - {LARGE_CARDS}
    return [key for key in PREFERENCES if key in keys]


def save_preferences(response: HttpResponse, keys: Iterable[str]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(key for key in keys if key in PREFERENCES),
        max_age=settings.SESSION_COOKIE_AGE,
        samesite="Lax",
    )
