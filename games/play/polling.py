"""Answers a poll that has nothing new before Django's middleware runs, which costs far more.

A page without a socket polls every second with the cursor of its last update. The cursor tells
nothing of the table, so the answer needs no session.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.db import Error as DatabaseError
from django.db.models import Max
from django.urls import ResolverMatch, is_valid_path

from games.common.database import in_read_thread
from games.models import Table


def get_cursor(code: str) -> str:
    """Changes when the table does, and with each line of its chat."""
    rows = Table.objects.filter(code=code).values_list("revision").annotate(Max("messages"))
    return "".join(f"{revision}.{message_id or 0}" for revision, message_id in rows)


class IdlePollMiddleware:
    def __init__(self, app: Callable[..., Any]) -> None:
        self.app = app

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not await _is_idle_poll(scope):
            await self.app(scope, receive, send)
            return
        headers = [(b"Cache-Control", b"no-store")]
        await send({"type": "http.response.start", "status": 204, "headers": headers})
        await send({"type": "http.response.body"})


async def _is_idle_poll(scope: dict[str, Any]) -> bool:
    seen = parse_qs(scope["query_string"].decode("latin-1")).get("cursor")
    route = seen and is_valid_path(scope["path"])
    if isinstance(route, ResolverMatch) and route.url_name == "table-poll":
        with suppress(DatabaseError):  # the view then gives the usual error page
            return seen == [await in_read_thread(get_cursor, route.kwargs["code"])]
    return False
