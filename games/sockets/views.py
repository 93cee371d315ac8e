from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.guests import get_player
from accounts.redirects import redirect_back
from games.common.forms import parse_int
from games.common.partials import is_swap

from .notifications import render_notifications


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    if player := get_player(request):
        player.invitations.filter(pk=parse_int(request.POST.get("invitation", "")) or 0).delete()
        player.sanctions.filter(pk=parse_int(request.POST.get("sanction", "")) or 0).update(
            seen=True
        )
    if is_swap(request):
        return HttpResponse(render_notifications(player))
    return redirect_back(request)
