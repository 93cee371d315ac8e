"""The guests who have played in a browser before its present player.

A guest has no password. So when someone else takes the browser over, its `Browser` row keeps the
way back, and the browser is that guest's again as soon as nobody else is signed in.
"""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from . import browsers, guests, signals
from .models import User

MAX_GUESTS = 12
_AT_START = "guest at the start"


def other_guests(request: HttpRequest) -> list[User]:
    """Return them, the one who played last first."""
    if not (key := browsers.key_of(request)):
        return []
    found = User.objects.filter(is_guest=True, browsers__key=key).order_by("-browsers__seen_at")
    return [guest for guest in found[:MAX_GUESTS] if guest != guests.get_player(request)]


def ask_about_last_guest(request: HttpRequest, next_url: str) -> str:
    """Return where to go when the browser has a new player: by the question, if there is one."""
    guest, player = _replaced_guest(request), guests.get_player(request)
    if guest and player and guests.belongings(guest) and not guests.why_not_merge(guest, player):
        return reverse("merge-guest", args=[guest.pk], query={"next": next_url})
    return next_url


class BrowserMiddleware(MiddlewareMixin):
    """Notes who plays in a browser, and brings its last guest back when nobody does."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if not browsers.is_a_visit(request):
            return
        player = guests.get_player(request)
        # A form from a page that showed no player must not act for one.
        if player is None and request.method == "GET" and (others := other_guests(request)):
            player = guests.sign_in_guest(request, others[0])
        if player:
            browsers.note(request, player)
        vars(request)[_AT_START] = player if player and player.is_guest else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if guest := _replaced_guest(request):
            if not guests.belongings(guest):  # nobody would want to go back to them
                guest.browsers.filter(key=browsers.key_of(request)).delete()
            signals.access_changed.send(User, user=guest)
        has_session = _AT_START in vars(request) and not request.session.is_empty()
        if has_session and (player := guests.get_player(request)) and player.pk:
            browsers.note(request, player)  # who may be another by now
        browsers.remember(request, response)
        return response


def _replaced_guest(request: HttpRequest) -> User | None:
    """Return the guest whose browser this was as the request began, if they still exist."""
    guest = vars(request).get(_AT_START)
    if guest is None or guest == guests.get_player(request):
        return None
    return User.objects.filter(pk=guest.pk or 0).first()
