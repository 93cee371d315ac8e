"""A visitor's language: that of the address, or else the one chosen, or else the browser's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils.translation import get_language_from_path


class LanguageMiddleware(LocaleMiddleware):
    """Whoever comes by /sv/ or /en/ keeps that language, unless they have chosen one before."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        code = get_language_from_path(request.path_info)
        if (
            code
            and response.status_code == 200
            and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES
        ):
            remember_language(response, code)
        return super().process_response(request, response)


def remember_language(response: HttpResponseBase, code: str) -> None:
    age = settings.LANGUAGE_COOKIE_AGE
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=age, samesite="Lax")


def in_language(path: str, code: str) -> str:
    """`/sv/rules/` as `/en/rules/`. An address with no language stays as it is."""
    old = get_language_from_path(path)
    return path.replace(f"/{old}/", f"/{code}/", 1) if old else path
