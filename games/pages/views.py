"""The home page and the pages to read."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.challenges.tallies import count_news
from games.clubs.members import clubs_of
from games.common import rule_labels
from games.daily import results as daily
from games.daily.kinds import DailyKind
from games.leaderboards.levels import Progress
from games.lobby.matchmaking import count_waiting
from games.lobby.my_tables import tables_in_progress
from games.lobby.next_game import next_game_context
from games.rummy.rules import PRESETS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    presets = [
        (preset, rule_labels.house_rules(replace(PRESETS[key], preset="swedish")))
        for key, preset in rule_labels.PRESETS.items()
    ]
    return render(
        request, "pages/rules/page.html", {"presets": presets, "options": rule_labels.OPTIONS}
    )


def static_page(template: str) -> Callable[[HttpRequest], HttpResponse]:
    return require_safe(lambda request: render(request, template))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Spelbordet",
        "short_name": "Spelbordet",
        "description": _("Play 500 Rummy against the computer or with friends."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0e241d",
        "theme_color": "#0e241d",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = get_player(request)
    rows = tables_in_progress(player)
    # Today's deal has a tile of its own.
    rows = [row for row in rows if row.kind.name != DailyKind.name or row.is_overdue]
    tables = [row for row in rows if not row.is_put_away]
    # The last one played, of those that no other person is holding up if there are any.
    games = (row for row in tables if row.kind.is_continued and row.scores and not row.has_left)
    games = (row for row in games if not (row.is_slow and row.waits_for_people))
    unfinished = max(games, key=lambda row: (not row.waits_for_people, row.moved_at), default=None)
    context = {
        **next_game_context(player),
        "waiting": count_waiting(player),
        "unfinished": unfinished,
        "tables": [row for row in tables if row is not unfinished],
        "today": daily.today_for(player),
        "clubs": clubs_of(player),
        "challenge_news": count_news(player),
    }
    if player:
        earned = player.awards.filter(voided=False).aggregate(
            points=Sum("points", default=0), games=Count("pk")
        )
        context |= {"progress": Progress(earned["points"]), "is_new": not earned["games"]}
    return render(request, "pages/home.html", context)
