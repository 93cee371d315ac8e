from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.guests import get_player
from accounts.redirects import redirect_back
from games.common.forms import parse_int


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    if player := get_player(request):
        player.invitations.filter(pk=parse_int(request.POST.get("invitation", "")) or 0).delete()
        player.sanctions.filter(pk=parse_int(request.POST.get("sanction", "")) or 0).update(
            seen=True
        )
    return redirect_back(request)
