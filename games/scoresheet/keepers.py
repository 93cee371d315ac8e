"""Who may write on a sheet: the browser that holds it, and its player in any browser."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import AccountRequired, get_or_create_player, get_player
from accounts.models import User
from accounts.signals import browser_noted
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


def offer(sheet: Sheet, *, is_offered: bool) -> None:
    """Let the first follower who asks keep the score, or take that back."""
    Sheet.objects.filter(pk=sheet.pk).update(is_offered=is_offered)
    broadcast.send(sheet_group(sheet.code), "sheet.changed")


def take_over(request: HttpRequest, sheet: Sheet) -> bool:
    """Whether the visitor got a sheet that was on offer. Of two who come at once, one does."""
    offered = Sheet.objects.filter(pk=sheet.pk, is_offered=True)
    sheet.key = new_code()
    if not offered.exists() or not offered.update(
        key=sheet.key, keeper=get_or_create_keeper(request), is_offered=False
    ):
        return False
    remember(request, sheet)
    broadcast.send(sheet_group(sheet.code), "sheet.changed")
    return True


@receiver([user_signed_up, browser_noted])
def adopt_sheets(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Give the player those that were started before the visitor was one."""
    Sheet.objects.filter(_held_here(request), keeper=None).update(keeper=user)


def _held_here(request: HttpRequest) -> Q:
    is_held = Q(pk__in=[])
    for held in request.session.get(SESSION_KEY, []):
        code, _colon, key = held.partition(":")
        is_held |= Q(code=code, key=key)
    return is_held
