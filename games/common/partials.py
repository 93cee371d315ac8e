"""Answering htmx with a part of a page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django_htmx.middleware import HtmxDetails


def is_swap(request: HttpRequest) -> bool:
    """Whether htmx asks for a part. To restore its history it asks for the whole page."""
    htmx: HtmxDetails = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def render_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, partial: str, status: int = 200
) -> HttpResponse:
    """The page, or for a swap its `partial` and the messages that the page would have shown."""
    if is_swap(request):
        response = render(request, f"{template}#{partial}", context, status=status)
        response.write(render_to_string("common/messages.html", {"is_swap": True}, request))
    else:
        response = render(request, template, context, status=status)
    # Or Back could show a cached partial as the page.
    patch_vary_headers(response, ["HX-Request", "HX-History-Restore-Request"])
    return response
