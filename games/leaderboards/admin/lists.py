"""The Leaderboards page: each leaderboard as the players see it."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import UserAdmin
from accounts.models import User
from games.common.forms import parse_int
from games.leaderboards import rankings, standings
from games.models import Standing

from .results import AwardPermissionsMixin

MAX_HIDDEN_SHOWN = 50


class Tab(NamedTuple):
    query: str
    label: object
    is_current: bool


class OtherList(NamedTuple):
    """A feature's own leaderboard. Its context has `heading`, `tabs`, `ranks` and `results_url`."""

    label: object
    get_context: Callable[[HttpRequest], dict[str, Any]]


OTHER_LISTS: dict[str, OtherList] = {}  # by the `board` in the page's query


@admin.register(Standing)
class LeaderboardAdmin(AwardPermissionsMixin, admin.ModelAdmin[Standing]):
    title = _("Leaderboards")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        users = cast(UserAdmin, self.admin_site.get_model_admin(User))
        may_hide = users.has_moderate_permission(request)
        if not self.has_view_permission(request) or (request.method == "POST" and not may_hide):
            raise PermissionDenied
        if request.method == "POST":
            hides = "hide" in request.POST
            user_id = parse_int(request.POST.get("hide" if hides else "show", ""))
            users.unlist(request, User.objects.filter(pk=user_id or 0), hides)
            return redirect(request.get_full_path())
        board = request.GET.get("board", "")
        other_labels = {key: other.label for key, other in OTHER_LISTS.items()}
        context = {
            "board": board,
            **self.admin_site.each_context(request),
            **(OTHER_LISTS[board].get_context if board in OTHER_LISTS else _top_list)(request),
            "boards": rankings.board_labels() | other_labels,
            "title": self.title,
            "may_hide": may_hide,
            "hidden": User.objects.filter(unlisted=True).order_by("-last_seen")[:MAX_HIDDEN_SHOWN],
        }
        return TemplateResponse(request, "admin/leaderboards.html", context)


def _top_list(request: HttpRequest) -> dict[str, Any]:
    context = rankings.list_context(request.GET, player=None)
    board, period = context["board"], context["period"]
    return context | {
        "tabs": [Tab(f"period={k}", label, k == period) for k, label in context["periods"].items()],
        "results_url": reverse("admin:games_award_changelist"),
        "counted": urlencode(_awards_counted(board, context["span"])),
    }


def _awards_counted(board: str, span: standings.Period) -> dict[str, Any]:
    """The filter under which Awards lists the results that make up a figure."""
    until: dict[str, Any] = {"granted_at__lt": span.end.isoformat()} if span.end else {}
    if board == standings.RATING:
        return until | {"mu_change__isnull": False}  # a rating is the sum of all time
    since = until | {"granted_at__gte": span.start.isoformat()}
    if board == standings.EXPERIENCE:
        return since | {"points__gt": 0}
    return since | {"against__exact": board, "on_win_lists__exact": 1}
