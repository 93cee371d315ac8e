from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import relations
from accounts.guests import get_player
from accounts.models import Bond, Site
from accounts.redirects import redirect_back
from games.common.forms import parse_int
from games.common.partials import is_swap
from games.tables import invitations

from .notifications import (
    note_start_seen,
    render_banner,
    render_notifications,
    table_code_in,
    unseen_answers,
)


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_banner(Site.load()))


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    if player := get_player(request):
        invitations.decline(player, parse_int(request.POST.get("invitation", "")) or 0)
        player.sanctions.filter(pk=parse_int(request.POST.get("sanction", "")) or 0).update(
            seen=True
        )
        answer_id = parse_int(request.POST.get("answer", "")) or 0
        unseen_answers(player).filter(pk=answer_id).update(answer_seen=True)
        note_start_seen(player.pk, gathering=parse_int(request.POST.get("gathering", "")) or 0)
        added_id = parse_int(request.POST.get("add-back") or request.POST.get("friend", ""))
        for added in relations.new_friends_of(player).filter(pk=added_id or 0):
            if "add-back" in request.POST:
                relations.set_relation(player, added.user_id, Bond.FRIEND, wanted=True)
            player.regarded.filter(pk=added.pk).update(is_news=False)
    if is_swap(request):
        code = table_code_in(request.POST.get("next", ""))
        return HttpResponse(render_notifications(player, code) + render_banner(Site.load()))
    return redirect_back(request)
