from django.http import HttpRequest, HttpResponse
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
