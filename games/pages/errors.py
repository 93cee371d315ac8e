"""The error pages."""

import sys

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.tables.access import LinkRenewed


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    explanation = exception if isinstance(exception, LinkRenewed) else ""
    return render(request, "404.html", {"explanation": explanation}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, and so without the database."""
    status = 503 if isinstance(sys.exception(), DatabaseError) else 500
    return HttpResponse(render_to_string(f"{status}.html"), status=status)
