"""Who is visiting: an account, a guest or nobody yet. A guest is anonymous to Django."""

from itertools import chain
from typing import Any

from django.contrib import auth
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.translation import get_language

from . import admin_history, limits, moderation, signals
from .models import Site, User
from .models.user import Pace
from .user_rules import rules_for

_GUEST = "guest"


def get_player(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    if _GUEST not in vars(request):
        vars(request)[_GUEST] = get_guest(request.session)
    guest: User | None = vars(request)[_GUEST]
    return guest


def get_guest(session: SessionBase) -> User | None:
    guest_id = session.get(_GUEST)
    return User.objects.filter(pk=guest_id, is_guest=True).first() if guest_id else None


def visitor_key(request: HttpRequest) -> int | str:
    """What a rate limit counts by: the player, or the IP address of an anonymous visitor."""
    player = get_player(request)
    return player.pk if player else limits.client_ip(request)


class AccountRequired(Exception):
    """The middleware answers this with a redirect to the sign-in page."""


def get_or_create_player(request: HttpRequest, invited: bool = False) -> User:
    player, site = get_player(request), Site.load()
    if player and not player.is_guest:
        return player
    if not (site.guests or (invited and site.invited_guests)):
        raise AccountRequired
    return player or new_guest(request)


def new_guest(request: HttpRequest) -> User:
    limits.GUESTS.hit(limits.client_ip(request))
    guest = User.objects.create_guest(language=get_language())
    return (sign_in_guest if get_player(request) else _start_session)(request, guest)


def require_account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise AccountRequired
    return request.user


def sign_in_guest(request: HttpRequest, guest: User) -> User:
    """Make the guest this browser's player. `other_guests` remembers the one before."""
    if request.user.is_authenticated:
        auth.logout(request)
    rotate_token(request)  # or a form in the last player's old tab would act for this one
    return _start_session(request, guest)


def _start_session(request: HttpRequest, guest: User) -> User:
    request.session.cycle_key()
    request.session[_GUEST] = guest.pk
    vars(request)[_GUEST] = guest
    return guest


def rename(user: User, name: str) -> None:
    """Does nothing with a name that a moderator took away: `moderation.check_name` says why."""
    if not moderation.was_taken_away(user, name):
        user.name = name
        user.save(update_fields=["name"])
        signals.display_changed.send(User, user=user)
        signals.renamed.send(User, user=user)


def belongings(guest: User) -> list[str]:
    """What a merge would move, in words. A guest with nothing is not worth a question."""
    described = [rule.describe(rows) for rule, rows in rules_for(guest) if rule.describe]
    return sorted(chain(*described))  # which puts those with a number first


def why_not_merge(guest: User, user: User) -> str:
    reasons = (r.why_not_merge(rows, user) for r, rows in rules_for(guest) if r.why_not_merge)
    return next(filter(None, reasons), "")


@transaction.atomic
def merge_guest(guest: User, user: User) -> None:
    """Move all that a guest has to `user`, who may be a guest too, and delete the guest."""
    if guest == user:
        return
    if not user.name:
        rename(user, guest.name)
    User.objects.filter(pk=user.pk, pace=Pace.NORMAL).update(pace=guest.pace)
    User.objects.filter(pk=user.pk, large_cards=None).update(large_cards=guest.large_cards)
    for rule, rows in rules_for(guest):
        rule.merge(rows, user)
    admin_history.entries_about(User.objects.filter(pk=guest.pk)).update(object_id=str(user.pk))
    signals.access_changed.send(User, user=guest)
    guest.delete()
    if user.is_barred or user.is_muted:
        signals.access_changed.send(User, user=user)
    signals.notifications_changed.send(User, user=user)


@receiver(user_logged_in)
def _merge_former_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Only the guest whom the sign-up named comes along. Any other is asked about."""
    request.session.pop(_GUEST, None)
    if guest := User.objects.filter(pk=user.former_guest_id or 0, is_guest=True).first():
        merge_guest(guest, user)
    user.former_guest = None


@receiver(user_logged_out)
def _close_sockets(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        request.session.flush()  # Django does so only after this signal
        signals.access_changed.send(User, user=user)
