"""Requests wait in two queues, so that a burst takes only so many threads and connections.

Play has a queue of its own, so that no export, sign-in or slow mail server holds up a game.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.urls import ResolverMatch, is_valid_path

PLAY_AT_A_TIME, OTHERS_AT_A_TIME = 4, 4
# The others named "table-..." are play. Without scripts, a hint's request waits for the expert.
SLOW_TABLE_ROUTES = {"table-hint", "table-record", "table-replay"}


def is_play(path: str) -> bool:
    """Whether a request is for a table, for the files that its page needs, or the health check."""
    if path.startswith(settings.STATIC_URL):
        return True
    route = is_valid_path(path)
    name = (route.url_name or "") if isinstance(route, ResolverMatch) else ""
    return name == "healthz" or (name.startswith("table") and name not in SLOW_TABLE_ROUTES)


class QueueMiddleware:
    def __init__(self, app: Callable[..., Any]) -> None:
        self.app = app
        self.play = asyncio.Semaphore(PLAY_AT_A_TIME)
        self.others = asyncio.Semaphore(OTHERS_AT_A_TIME)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with self.play if is_play(scope["path"]) else self.others:
            await self.app(scope, receive, send)
