"""The pages that also have an address for each language, for search engines and for sharing."""

from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

NAMESPACE = "localized"
PUBLIC_PAGES = (
    *("home", "rules", "learn", "play", "new-table", "lobby", "daily", "top"),
    *("score-sheet", "blank-sheet", "clubs", "fair", "privacy"),
)


class PublicSitemap(Sitemap[str]):
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return list(PUBLIC_PAGES)

    def location(self, item: str) -> str:
        return reverse(f"{NAMESPACE}:{item}")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Tables are not barred here, or chat apps would show no preview. They say `noindex`."""
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    text = f"User-agent: *\nDisallow: /admin/\n\nSitemap: {sitemap}\n"
    return HttpResponse(text, content_type="text/plain")


def context_processor(request: HttpRequest) -> dict[str, Any]:
    name = getattr(request.resolver_match, "url_name", "")
    if name not in PUBLIC_PAGES or request.method == "POST":
        return {}
    addresses = {"x-default": reverse(name)}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            addresses[code] = reverse(f"{NAMESPACE}:{name}")
    return {"alternates": addresses}
