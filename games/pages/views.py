"""Pages to read."""

from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.presenters import options
from games.rummy.rules import PRESETS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    presets = [
        (preset, options.house_rules(replace(PRESETS[key], preset="swedish")))
        for key, preset in options.PRESETS.items()
    ]
    return render(request, "rules/page.html", {"presets": presets, "options": options.OPTIONS})


def plain(template: str) -> Callable[[HttpRequest], HttpResponse]:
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
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0e241d",
        "theme_color": "#0e241d",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
