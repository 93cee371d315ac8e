from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import get_player, require_account
from games.common.forms import require_safe_or_post
from games.leaderboards import rankings

from . import services


@require_safe_or_post
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(services.get_or_create_table(require_account(request)))
    today, player = services.get_today(), get_player(request)
    entry = today.entries.filter(user=player).first() if player else None
    context: dict[str, Any] = {
        "daily": today,
        "entry": entry,
        "played": rankings.listed_entries(today.day).count(),
        "earlier": player.daily_entries.filter(daily__lt=today, score__isnull=False).order_by(
            "-daily"
        )[:7]
        if player
        else (),
    }
    if entry and entry.score is not None:
        ranks = rankings.daily_list(today.day, player)
        context |= {"ranks": ranks, "own": next(p for p in ranks if p.user == player)}
    return render(request, "daily/page.html", context)
