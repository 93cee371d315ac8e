"""Error pages, and the limit on a request's size."""

import sys

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.access import LinkRenewed
from games.presenters.choice import number
from games.rummy.record import LARGEST

LARGEST_BODY = 64 * 1024
LARGEST_STUDY = LARGEST + LARGEST_BODY


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    explanation = exception if isinstance(exception, LinkRenewed) else ""
    return render(request, "404.html", {"explanation": explanation}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, and so without the database."""
    status = 503 if isinstance(sys.exception(), DatabaseError) else 500
    return HttpResponse(render_to_string(f"{status}.html"), status=status)


class BodyLimit(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_study = request.path == "/study/"
        if (number(request.META.get("CONTENT_LENGTH", "")) or 0) > (
            LARGEST_STUDY if is_study else LARGEST_BODY
        ):
            return HttpResponse(render_to_string("413.html", {"is_study": is_study}), status=413)
        return None
