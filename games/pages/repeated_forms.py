"""A form that is sent again, by a second tap or after Back, gets the answer that it got before.

`{% csrf_token %}` gives every form a random `form_key`. A request without one is always carried
out, as programs expect. static/js/common/second-tap.js keeps the tap off the page that follows.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from hashlib import sha256
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

FIELD = "form_key"
UNDER_WAY = "under way"
KEPT_FOR, LONGEST_WAIT, LOOK_INTERVAL = 3600, 30, 0.05  # seconds


class RepeatedFormMiddleware:
    """Stands outside the session and CSRF middleware, whose cookies are part of the answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # htmx leaves the page in place, so there the same form may rightly come again.
        if not request.POST.get(FIELD) or "HX-Request" in request.headers:
            return self.get_response(request)

        # 1. Claim the form, or wait for the answer of the request that has claimed it.
        answers, key = caches["forms"], _key(request, request.COOKIES)
        while not answers.add(key, UNDER_WAY, LONGEST_WAIT):
            answer = answers.get(key)
            if isinstance(answer, tuple):
                return _redirect(*answer)
            if answer is None:  # the cache cannot be written to
                break
            time.sleep(LOOK_INTERVAL)

        # 2. Carry it out. A form that comes back with its errors has changed nothing.
        response = self.get_response(request)
        if not isinstance(response, HttpResponseRedirect):
            answers.delete(key)
            return response

        # 3. Keep the answer. The browser may or may not have its cookies when it sends again.
        cookies = request.COOKIES | {name: c.value for name, c in response.cookies.items()}
        keys = (key, _key(request, cookies))
        answers.set_many(dict.fromkeys(keys, (response.url, response.cookies)), KEPT_FOR)
        return response


def _redirect(url: str, cookies: SimpleCookie) -> HttpResponse:
    response = HttpResponseRedirect(url)
    response.cookies = cookies
    return response


def _key(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """Identify the form, its contents and its sender. An answer may hold a session's cookie."""
    sender = [cookies.get(n, "") for n in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]
    files = []
    for upload in request.FILES.values():
        files.append(sha256(upload.read()).hexdigest())  # type: ignore[union-attr]
        upload.seek(0)  # type: ignore[union-attr]
    sent = (sender, request.get_full_path(), sorted(request.POST.lists()), files)
    return salted_hmac("form", ascii(sent), algorithm="sha256").hexdigest()


class FinishPostsMiddleware:
    """Lets a POST run to its end when the browser hangs up, as it does on a second tap.

    Django would cancel the middleware but not the view, and so lose a new guest's session.
    """

    def __init__(self, app: Callable[..., Any]) -> None:
        self.app = app

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        has_whole_body = False

        async def receive_body() -> Any:
            nonlocal has_whole_body
            if has_whole_body:
                await asyncio.Future()  # until Django has answered, and cancels this
            message = await receive()
            has_whole_body = not message.get("more_body")
            return message

        await self.app(scope, receive_body if scope["method"] == "POST" else receive, send)
