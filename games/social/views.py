"""Pages about people: the lobby, friends, profiles and the top lists."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits, names
from accounts.guests import account_of, player_of
from accounts.models import Bond, User
from accounts.redirects import back
from games.models import Feedback, Season, Table
from games.presenters import standing
from games.presenters.choice import number
from games.presenters.lobby import lobby_for
from games.services import invitations, matchmaking, presence, standings
from games.services.chat import LONGEST_NOTE


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    return render(
        request, "lobby.html", {"lobby": lobby_for(player_of(request)), "live": "/ws/lobby/"}
    )


@require_POST
def quick_game(request: HttpRequest) -> HttpResponse:
    return redirect(matchmaking.quick_game(account_of(request)))


def acquaintances_of(player: User) -> list[tuple[User, bool]]:
    """With who is online, and those first."""
    known = invitations.acquaintances(player)
    online = presence.online([user.pk for user in known])
    return sorted(((user, user.pk in online) for user in known), key=lambda row: not row[1])


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    player = player_of(request) or account_of(request)
    relations = player.relations.select_related("other").order_by("other__name")
    context = {
        "acquaintances": acquaintances_of(player),
        "friends": {relation.other for relation in relations if relation.kind == Bond.FRIEND},
        "shunned": [relation for relation in relations if relation.kind != Bond.FRIEND],
    }
    return render(request, "friends.html", context)


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        player.invitations.filter(pk=number(request.POST.get("invitation", "")) or 0).delete()
        player.sanctions.filter(pk=number(request.POST.get("sanction", "")) or 0).update(seen=True)
    return back(request)


@require_safe
def top(request: HttpRequest) -> HttpResponse:
    boards, periods = standing.boards(), standings.periods()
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
        "places": standing.top_list(board, periods[period].key, player_of(request)),
    }
    return render(request, "top.html", context)


@require_safe
def profile(request: HttpRequest, name: str = "") -> HttpResponse:
    """Without a name it is one's own, which is the only way to a guest's."""
    player = player_of(request)
    if not name.isprintable():
        raise Http404
    if name:
        user = get_object_or_404(User, username=names.key(name), is_guest=False)
    else:
        user = player or account_of(request)
    is_friend = player and player.relations.filter(other=user, kind=Bond.FRIEND).exists()
    context = {"subject": user, "is_friend": is_friend, **standing.profile_of(user)}
    return render(request, "profile.html", context)


class FeedbackForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("What would you like to tell us?"),
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 6}),
    )
    table = forms.SlugField(required=False, widget=forms.HiddenInput)


@require_http_methods(["GET", "HEAD", "POST"])
def feedback(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = FeedbackForm(data, initial={"table": request.GET.get("table")})
    if form.is_valid():
        player = player_of(request)
        try:
            limits.REPORTS.spend(player.pk if player else limits.address_of(request))
        except limits.TooMany as too_many:
            form.add_error(None, str(too_many))
        else:
            table = Table.objects.filter(code=form.cleaned_data["table"]).first()
            Feedback.objects.create(sender=player, table=table, text=form.cleaned_data["text"])
            messages.success(request, _("Thank you! We read everything."))
            return redirect(table or "home")
    return render(request, "feedback.html", {"form": form})
