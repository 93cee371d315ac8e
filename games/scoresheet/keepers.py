"""Who may write on a sheet: the browser that started it, and its player in any browser."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import get_player
from accounts.models import User
from games.models import Sheet

SESSION_KEY, MAX_KEPT = "sheets", 20


def remember(request: HttpRequest, sheet: Sheet) -> None:
    request.session[SESSION_KEY] = [sheet.code, *request.session.get(SESSION_KEY, [])][:MAX_KEPT]


def kept_sheets(request: HttpRequest) -> QuerySet[Sheet]:
    is_kept = Q(code__in=request.session.get(SESSION_KEY, []))
    if player := get_player(request):
        is_kept |= Q(keeper=player)
    return Sheet.objects.filter(is_kept)


@receiver([user_signed_up, user_logged_in])
def adopt_sheets(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Those that were started before the visitor was a player."""
    started_here = request.session.get(SESSION_KEY, [])
    Sheet.objects.filter(code__in=started_here, keeper=None).update(keeper=user)
