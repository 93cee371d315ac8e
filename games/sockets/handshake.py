"""A socket's opening request, as the HttpRequest that the rest of the site works with."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host


def build_request(scope: dict[str, Any]) -> HttpRequest:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META = {
        "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
        for name, value in scope["headers"]
    }
    request.META["REMOTE_ADDR"] = (scope.get("client") or ["127.0.0.1"])[0]
    return request


def is_from_this_site(request: HttpRequest) -> bool:
    host, origin = (request.META.get(name, "") for name in ("HTTP_HOST", "HTTP_ORIGIN"))
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    # Only a browser can be tricked into lending its cookies, and a browser names its origin.
    return origin in ("", settings.SITE_URL, f"http://{host}", f"https://{host}")


def authenticate(handshake: HttpRequest) -> HttpRequest:
    """A request with the session and the user as they are stored now."""
    request = HttpRequest()
    request.session = SessionStore(handshake.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return request
