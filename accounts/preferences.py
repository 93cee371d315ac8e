"""How the cards look and sound. This belongs to a device, so it is kept in a cookie."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

COOKIE = "looks"
PREFERENCES = {
    "large-cards": _("Larger cards and text"),
    "four-colours": _("Four-colour deck"),
    "card-sounds": _("Soft card sounds"),
    "muted": _("No chime on my turn"),
    "no-keys": _("No letter shortcuts"),
}


def get_preferences(request: HttpRequest) -> list[str]:
    return [key for key in request.COOKIES.get(COOKIE, "").split(".") if key in PREFERENCES]


def save_preferences(response: HttpResponse, keys: Iterable[str]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(key for key in keys if key in PREFERENCES),
        max_age=settings.SESSION_COOKIE_AGE,
        samesite="Lax",
    )
