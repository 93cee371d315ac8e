from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.common.partials import render_page
from games.models import Season

from . import rankings, standings


@require_safe
def top(request: HttpRequest) -> HttpResponse:
    boards, periods = rankings.board_labels(), standings.periods()
    board = request.GET.get("board", "")
    board = board if board in boards else standings.EXPERIENCE
    period = request.GET.get("period", "")
    period = period if period in periods else "all"
    labels = {"week": _("This week"), "month": _("This month"), "all": _("All time")}
    context = {
        "boards": boards,
        "board": board,
        "heading": boards[board],
        "periods": {key: labels.get(key) or Season.objects.last() for key in periods},
        "period": period,
        "ranks": rankings.top_list(board, periods[period].key, get_player(request)),
    }
    return render_page(request, "leaderboards/page.html", context, partial="list")
