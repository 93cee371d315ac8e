from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.common.forms import parse_int
from games.rummy.record import LARGEST

MAX_BODY_SIZE = 64 * 1024

MAX_STUDY_SIZE = LARGEST + MAX_BODY_SIZE


class BodyLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_study = request.path == "/study/"
        if (parse_int(request.META.get("CONTENT_LENGTH", "")) or 0) > (
            MAX_STUDY_SIZE if is_study else MAX_BODY_SIZE
        ):
            return HttpResponse(render_to_string("413.html", {"is_study": is_study}), status=413)
        return None
