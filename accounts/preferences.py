"""How the cards look and sound. That suits a device rather than a person, so it is a cookie."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

COOKIE = "looks"
LOOKS = {
    "four-colours": _("Four-colour deck"),
    "large-cards": _("Larger cards"),
    "muted": _("No sound"),
    "no-keys": _("No letter shortcuts"),
}


def looks_of(request: HttpRequest) -> list[str]:
    return [look for look in request.COOKIES.get(COOKIE, "").split(".") if look in LOOKS]


def keep_looks(response: HttpResponse, looks: Iterable[str]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(look for look in looks if look in LOOKS),
        max_age=settings.SESSION_COOKIE_AGE,
        samesite="Lax",
    )
