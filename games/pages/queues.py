"""Requests wait in queues, so that a burst takes only so many threads and database connections.

What can be slow has a queue of its own, and so holds up nothing else.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.urls import ResolverMatch, is_valid_path

AT_A_TIME = {"moves": 4, "pages": 4, "forms": 4, "hints": 2, "replays": 2, "exports": 1}
QUEUE_BY_ROUTE = {
    "healthz": "moves",
    "table-poll": "moves",
    "table-hint": "hints",  # without scripts, the request waits for the expert
    "export": "exports",
    "club-results": "exports",
    "club-workbook": "exports",
    **dict.fromkeys(("table-replay", "table-record", "study", "new-study"), "replays"),
    **dict.fromkeys(
        ("mistake", "mistake-action", "study-mistake", "study-mistake-action"), "replays"
    ),
}


@lru_cache(maxsize=1024)  # every request asks twice, and a polling page asks every second
def queue_for(method: str, path: str) -> str:
    route = is_valid_path(path)
    name = (route.url_name or "") if isinstance(route, ResolverMatch) else ""
    if name in QUEUE_BY_ROUTE:
        return QUEUE_BY_ROUTE[name]
    if method == "POST" and name.startswith("table-"):
        return "moves"
    if method == "POST" and path.startswith(("/accounts/", "/admin/")):
        return "forms"  # they may hash a password, or wait for the mail server
    return "pages"


class QueueMiddleware:
    def __init__(self, app: Callable[..., Any]) -> None:
        self.app = app
        self.queues = {name: asyncio.Semaphore(size) for name, size in AT_A_TIME.items()}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with self.queues[queue_for(scope["method"], scope["path"])]:
            await self.app(scope, receive, send)
