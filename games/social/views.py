"""Friends, profiles and feedback."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits, names
from accounts.guests import get_player, require_account
from accounts.models import Bond, User
from games.common.forms import posted_data, require_safe_or_post
from games.common.partials import render_page
from games.models import Table

from .feedback import send_feedback
from .forms import FeedbackForm
from .friends import known_players
from .profiles import profile_context


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    player = get_player(request) or require_account(request)
    relations = player.relations.select_related("other").order_by("other__name")
    context = {
        "known_players": known_players(player),
        "friends": {relation.other for relation in relations if relation.kind == Bond.FRIEND},
        "bonds": Bond.values,
        "muted_or_blocked": [relation for relation in relations if relation.kind != Bond.FRIEND],
    }
    return render_page(request, "social/friends.html", context, partial="lists")


@require_safe
def profile(request: HttpRequest, name: str = "") -> HttpResponse:
    """Without a name it is one's own, which is the only way to a guest's."""
    player = get_player(request)
    if not names.key(name).isprintable():
        raise Http404
    if name:
        user = get_object_or_404(User, username=names.key(name), is_guest=False)
    else:
        user = player or require_account(request)
    bonds = (
        set(player.relations.filter(other=user).values_list("kind", flat=True)) if player else ()
    )
    context = profile_context(user, player, request.GET.get("page", ""))
    return render(request, "social/profile.html", context | {"subject": user, "bonds": bonds})


@require_safe_or_post
def feedback(request: HttpRequest) -> HttpResponse:
    form = FeedbackForm(posted_data(request), initial={"table": request.GET.get("table")})
    if form.is_valid():
        table = Table.objects.filter(code=form.cleaned_data["table"]).first()
        try:
            send_feedback(request, table, form.cleaned_data["text"])
        except limits.RateLimited as too_many:
            form.add_error(None, str(too_many))
        else:
            messages.success(request, _("Thank you! We read everything."))
            return redirect(table or "home")
    return render(request, "social/feedback.html", {"form": form})
