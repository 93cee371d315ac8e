from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from games.common.forms import parse_int
from games.rummy.record import LARGEST

MAX_BODY_SIZE = 64 * 1024

MAX_STUDY_SIZE = LARGEST + MAX_BODY_SIZE


class BodyLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = parse_int(request.META.get("CONTENT_LENGTH", "")) or 0
        if size <= MAX_BODY_SIZE:
            return None
        is_study = request.path == reverse("new-study")
        if is_study and size <= MAX_STUDY_SIZE:
            return None
        return HttpResponse(render_to_string("413.html", {"is_study": is_study}), status=413)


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
