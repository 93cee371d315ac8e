"""Who may write on a sheet: the browser that holds it, and its player in any browser."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.guests import AccountRequired, get_or_create_player, get_player
from accounts.models import User
from games.common import broadcast
from games.models import Sheet
from games.models.tokens import new_code

from . import club_sheets
from .services import sheet_group

SESSION_KEY, MAX_KEPT = "sheets", 20


def get_or_create_keeper(request: HttpRequest) -> User | None:
    """Make the visitor a guest, if the site admits guests.

    The sheet then stays theirs when someone else signs in on that browser.
    """
    try:
        return get_or_create_player(request)
    except AccountRequired:
        return get_player(request)


def remember(request: HttpRequest, sheet: Sheet) -> None:
    held = f"{sheet.code}:{sheet.key}"
    request.session[SESSION_KEY] = [held, *request.session.get(SESSION_KEY, [])][:MAX_KEPT]


def kept_sheets(request: HttpRequest) -> QuerySet[Sheet]:
    is_kept = _held_here(request)
    if player := get_player(request):
        is_kept |= Q(keeper=player, club=None)
    return Sheet.objects.filter(is_kept)


def is_keeper(request: HttpRequest, sheet: Sheet) -> bool:
    if sheet.club_id is None:
        return kept_sheets(request).filter(pk=sheet.pk).exists()
    player = get_player(request)
    return sheet.keeper == player and not club_sheets.why_not_keep(sheet, player)


def pass_token(sheet: Sheet) -> str:
    """The secret in the link that passes the sheet on. It works once, as the key then changes."""
    return salted_hmac("sheet", f"{sheet.code}:{sheet.key}", algorithm="sha256").hexdigest()[:24]


def take_over(request: HttpRequest, sheet: Sheet) -> None:
    """Of two who come at once with the same link, one gets the sheet."""
    unpassed = Sheet.objects.filter(pk=sheet.pk, key=sheet.key)
    sheet.key = new_code()
    if unpassed.update(key=sheet.key, keeper=get_or_create_keeper(request)):
        remember(request, sheet)
        broadcast.send(sheet_group(sheet.code), "sheet.changed")


@receiver([user_signed_up, user_logged_in])
def adopt_sheets(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Those that were started before the visitor was a player."""
    Sheet.objects.filter(_held_here(request), keeper=None).update(keeper=user)


def _held_here(request: HttpRequest) -> Q:
    is_held = Q(pk__in=[])
    for held in request.session.get(SESSION_KEY, []):
        code, _colon, key = held.partition(":")
        is_held |= Q(code=code, key=key)
    return is_held
