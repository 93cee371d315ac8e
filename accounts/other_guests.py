"""The guests who have played in a browser before its present player.

A guest is known only by a session. So when someone else takes the browser over, a cookie keeps the
way back, and the browser is that guest's again as soon as nobody else is signed in.
"""

import re
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from . import guests, signals
from .models import User
from .sessions import like_the_session_cookie

COOKIE, MAX_GUESTS = "guests", 12
_AT_START = "guest at the start"


def other_guests(request: HttpRequest) -> list[User]:
    """Return them, the one who played last first."""
    usernames = _usernames(request)
    found = User.objects.filter(is_guest=True, username__in=usernames)
    others = (guest for guest in found if guest != guests.get_player(request))
    return sorted(others, key=lambda guest: usernames.index(guest.username))


def ask_about_last_guest(request: HttpRequest, next_url: str) -> str:
    """Return where to go when the browser has a new player: by the question, if there is one."""
    guest, player = _replaced_guest(request), guests.get_player(request)
    if guest and player and not guests.why_not_merge(guest, player):
        return reverse("merge-guest", args=[guest.pk], query={"next": next_url})
    return next_url


class OtherGuestsMiddleware(MiddlewareMixin):
    """Remembers a guest whom a request replaces, and brings one back when nobody plays."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        player = guests.get_player(request)
        # A form from a page that showed no player must not act for one.
        if player is None and request.method == "GET" and (others := other_guests(request)):
            player = guests.sign_in_guest(request, others[0])
        vars(request)[_AT_START] = player if player and player.is_guest else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if guest := _replaced_guest(request):
            usernames = list(dict.fromkeys([guest.username, *_usernames(request)]))
            remembered = "|".join(usernames[:MAX_GUESTS])
            response.set_signed_cookie(COOKIE, remembered, **like_the_session_cookie())
            signals.access_changed.send(User, user=guest)
        return response


def _usernames(request: HttpRequest) -> list[str]:
    """A guest's username is random, so unlike an id it never comes to mean someone else."""
    return re.findall("[^|]+", request.get_signed_cookie(COOKIE, default="") or "")


def _replaced_guest(request: HttpRequest) -> User | None:
    """Return the guest whose browser this was, if they still exist and have anything to lose."""
    guest = vars(request).get(_AT_START)
    if guest is None or guest == guests.get_player(request):
        return None
    stored = User.objects.filter(pk=guest.pk or 0).first()
    return stored if stored and guests.belongings(stored) else None
