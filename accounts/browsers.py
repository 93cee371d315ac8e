"""The browsers in which a player plays: noting them, listing them and signing them out.

A session ends at each change of player, so a browser is known by a cookie of its own.
"""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.contrib.sessions.models import Session
from django.db import IntegrityError, OperationalError, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from . import signals
from .models import Browser, User
from .sessions import like_the_session_cookie

COOKIE = "browser"
SEEN_INTERVAL = timedelta(hours=1)
_NOTED, _KEY = "noted browser", "browser key"


def is_a_visit(request: HttpRequest) -> bool:
    """Whether someone is there. A browser looks for a new service worker by itself."""
    return getattr(request.resolver_match, "url_name", "") != "service-worker"


def key_of(request: HttpRequest) -> str:
    """Return the browser's key, or "" if nobody has played in it."""
    key = vars(request).get(_KEY) or request.COOKIES.get(COOKIE, "")
    return key if len(key) == 64 and key.isascii() and key.isalnum() else ""


def note(request: HttpRequest, player: User) -> None:
    """Store that the player plays in this browser, unless that is known already."""
    if request.session.session_key is None:
        request.session.save()
    session_key = str(request.session.session_key)
    if vars(request).get(_NOTED) == (player.pk, session_key):
        return
    vars(request)[_NOTED] = player.pk, session_key
    rows, now = Browser.objects.filter(session=session_key), timezone.now()
    known = rows.values_list("key", "user", "seen_at").first()
    # A new key follows from the session, so that two tabs which come at once agree on it.
    key = key_of(request) or (known[0] if known else sha256(session_key.encode()).hexdigest())
    if not key_of(request):
        vars(request)[_KEY] = key
    if known and known[:2] == (key, player.pk) and now - known[2] < SEEN_INTERVAL:
        return
    vars(request)[_KEY] = key
    agent = "".join(filter(str.isprintable, request.headers.get("User-Agent", "")))[:300]
    # It may have been signed out just now. On a full disk, pages can still be read.
    with suppress(IntegrityError, OperationalError), transaction.atomic():
        rows.update(session=None)
        facts = {"session_id": session_key, "user_agent": agent, "seen_at": now}
        Browser.objects.update_or_create(key=key, user=player, defaults=facts)
        signals.browser_noted.send(Browser, request=request, user=player)


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    """Set the browser's cookie, or renew it, if this request has given cause."""
    if key := vars(request).get(_KEY):
        response.set_cookie(COOKIE, key, **like_the_session_cookie())


def current(request: HttpRequest) -> Browser | None:
    """Return the row of this browser and its present player."""
    return Browser.objects.filter(session=request.session.session_key or "").first()


def browsers_of(player: User) -> QuerySet[Browser]:
    """Return those that can play as this player. A guest needs no password to come back."""
    rows = player.browsers.order_by("-seen_at")
    return rows if player.is_guest else rows.exclude(session=None)


@transaction.atomic
def sign_out(browser: Browser) -> None:
    Session.objects.filter(pk=browser.session_id or "").delete()
    browser.delete()
    signals.access_changed.send(User, user=browser.user)


@receiver(signals.password_changed)
def _note_ended_sessions(user: User, **kwargs: Any) -> None:
    """Django ends each at its next request. The one that changed the password is noted anew."""
    user.browsers.update(session=None)
