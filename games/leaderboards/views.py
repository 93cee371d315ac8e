from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.common.partials import render_page

from . import rankings


@require_safe
def top(request: HttpRequest) -> HttpResponse:
    context = rankings.list_context(request.GET, get_player(request))
    return render_page(request, "leaderboards/page.html", context, partial="list")
