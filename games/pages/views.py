"""The home page and the pages to read."""

from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.common import rule_labels
from games.lobby import saved_rules
from games.lobby.forms import ComputerGameForm, rule_fields, ticket_context
from games.lobby.my_tables import tables_in_progress
from games.rummy import Rules
from games.rummy.rules import PRESETS
from games.tables.access import get_seat_keys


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
    saved = saved_rules.load(get_player(request))
    last = saved.get("", Rules())
    context = {
        "form": ComputerGameForm(initial=rule_fields(last)),
        "saved": saved,
        "last_rules": rule_fields(last) if last != Rules() else {},
        "last_preset": rule_labels.PRESETS[last.preset],
        "tables": tables_in_progress(get_player(request), get_seat_keys(request)),
    }
    return render(request, "pages/home.html", context | ticket_context())
