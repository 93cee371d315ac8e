from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from games.common.forms import parse_int
from games.rummy.record import LARGEST

MAX_BODY_SIZE = 64 * 1024
# What these routes take besides.
UPLOAD_SIZES = {
    "new-study": LARGEST,
    **dict.fromkeys(["past-games", "past-preview"], settings.LARGEST_SPREADSHEET),
}


class BodyLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = parse_int(request.META.get("CONTENT_LENGTH", "")) or 0
        if size <= MAX_BODY_SIZE:
            return None
        route = getattr(is_valid_path(request.path_info), "url_name", "")
        if size <= MAX_BODY_SIZE + UPLOAD_SIZES.get(route, 0):
            return None
        return HttpResponse(render_to_string("413.html", {"route": route}), status=413)


class ContentPolicyMiddleware(CSPMiddleware):
    """Names the site's own socket origin, which `'self'` does not cover in Safari before 16."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        try:
            host = request.get_host()
        except DisallowedHost:
            return parts
        # A policy has no way to write an IPv6 address.
        if not report_only and not host.startswith("["):
            scheme = "wss" if request.is_secure() else "ws"
            parts.update = {**(parts.update or {}), "connect-src": [f"{scheme}://{host}"]}
        return parts
