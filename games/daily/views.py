from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import AccountRequired, get_or_create_player, get_player
from accounts.models import User
from accounts.redirects import redirect_to_sign_in
from games.common.forms import require_safe_or_post
from games.common.opponents import opponent_at
from games.models import Level

from . import rehearsals, results, services
from .field import field_of, share_line


@require_safe_or_post
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _deal(request)
    daily, player = services.get_today(), get_player(request)
    today = results.result_for(player, daily.day)
    yesterday = results.result_for(player, daily.day - timedelta(days=1))
    # The others' scores would tell what the cards are worth.
    todays_field = field_of(daily.day, player) if today.has_score else None
    may_share = todays_field and todays_field.is_complete and not today.is_voided
    context = {
        "daily": daily,
        "expert": opponent_at(Level.EXPERT).name,
        "today": today,
        "guest_has_seen": rehearsals.guest_has_seen(request),
        "overdue": results.overdue_for(player, daily.day) if player else [],
        "todays_field": todays_field,
        "share_line": share_line(todays_field) if todays_field and may_share else "",
        "yesterday": yesterday,
        "yesterdays_field": field_of(yesterday.day, player),
        **(_calendar(player, request.GET.get("month", ""), daily.day) if player else {}),
    }
    return render(request, "daily/page.html", context)


def _deal(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate().isoformat()
    if request.POST.get("day", today) != today:
        messages.info(request, _("That deal has closed, and there is a new one."))
        return redirect(request.path)
    try:
        player = get_or_create_player(request)
    except AccountRequired:
        return redirect_to_sign_in(request, request.path)
    table = services.get_or_create_table(player, rehearsed=rehearsals.guest_has_seen(request))
    response = redirect(table)
    if player.is_guest:
        rehearsals.remember_guest(response, table)
    return response


def _calendar(player: User, asked: str, today: date) -> dict[str, Any]:
    """The month asked for, between the player's first and the present one."""
    first_day = player.daily_entries.order_by("daily").values_list("daily", flat=True).first()
    first, last = (first_day or today).replace(day=1), today.replace(day=1)
    month = last
    with suppress(ValueError):
        month = min(max(date.fromisoformat(f"{asked}-01"), first), last)
    return {
        "month": month,
        "weeks": results.calendar_for(player, month),
        "weekdays": WEEKDAYS_ABBR.values(),
        "month_before": month - timedelta(days=1) if month > first else None,
        "month_after": month + timedelta(days=31) if month < last else None,
    }
