from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import account_of, player_of
from games.presenters.standing import daily_list
from games.services import daily

from .setup import form_page


@form_page
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(daily.play(account_of(request)))
    today, player = daily.today(), player_of(request)
    entry = today.entries.filter(user=player).first() if player else None
    context: dict[str, Any] = {
        "daily": today,
        "entry": entry,
        "played": today.entries.filter(score__isnull=False).count(),
        "earlier": player.daily_entries.filter(daily__lt=today, score__isnull=False).order_by(
            "-daily"
        )[:7]
        if player
        else (),
    }
    if entry and entry.score is not None:
        places = daily_list(entry)
        context |= {"places": places, "own": next(p for p in places if p.user == player)}
    return render(request, "daily.html", context)
