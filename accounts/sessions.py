"""Keeps a session cookie that the site does not know, since a backup may yet bring it back.

A guest is known by that cookie alone, and Django would delete or overwrite it.
"""

from typing import Any

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

SPARE_COOKIE = "spare_sessionid"


def like_the_session_cookie() -> dict[str, Any]:
    """Return the `set_cookie` options of a cookie that is kept and guarded as the session's is."""
    return {
        "max_age": settings.SESSION_COOKIE_AGE,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": True,
        "samesite": "Lax",
    }


class PatientSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Use the browser's session, or else its spare one, or else a new one."""
        own, spare = map(request.COOKIES.get, (settings.SESSION_COOKIE_NAME, SPARE_COOKIE))
        request.session = self.SessionStore(own)
        if request.session.keys():
            return
        vars(request)[SPARE_COOKIE] = request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        request.session = self.SessionStore(spare)
        if request.session.keys():
            request.session.modified = True  # so that it becomes the browser's own again
        else:
            request.session = self.SessionStore()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Make the unknown session the spare one, if another has taken its cookie."""
        response = super().process_response(request, response)
        unknown = vars(request).get(SPARE_COOKIE)
        if unknown and settings.SESSION_COOKIE_NAME in response.cookies:
            response.set_cookie(SPARE_COOKIE, unknown, **like_the_session_cookie())
        return response
