"""Pages that many watch at once, such as the lobby and a club.

Changes that come close together are merged, and the page is then read once for all its watchers.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Hashable
from contextvars import Context
from typing import Any, Generic, TypeVar

from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.safestring import SafeString

from games.common.database import in_read_thread
from games.common.markup import render_compact

from .consumers import RELOAD, TRY_AGAIN, PlayerConsumer

logger = logging.getLogger(__name__)

GATHER_TIME = 0.25  # seconds in which changes are merged
MAX_AGE = 10  # a ping reads the page again after this, as nothing announces who goes online

Parts = dict[str, SafeString]  # the elements of a page that can change, each under a name


class LivePage:
    """One reading of a page's contents. Its templates get it as `live`."""

    def __init__(self) -> None:
        self._rendered: dict[Hashable, SafeString] = {}

    def get_context(self) -> dict[str, Any]:
        return {"live": self}

    def render(self, template: str, **context: Hashable) -> SafeString:
        """Render a part, once for all the watchers who have the same language and `context`."""
        key = template, translation.get_language(), *context.items()
        if key not in self._rendered:
            self._rendered[key] = render_compact(template, self.get_context() | context)
        return self._rendered[key]


Page = TypeVar("Page", bound=LivePage)


class FeedConsumer(PlayerConsumer, Generic[Page]):
    """Sends the parts of a page that have changed. Subclasses write `load` and `draw`."""

    shown: Parts = {}
    read_at = 0.0

    def load(self) -> Page | None:
        """Read the page, or return None if it is gone. It runs for one of the path's watchers."""
        raise NotImplementedError

    def draw(self, page: Page) -> Parts | None:
        """Return this watcher's parts, or None if their whole page must be loaded again."""
        raise NotImplementedError

    async def on_open(self) -> None:
        self.refresh_soon()

    async def page_changed(self, message: dict[str, Any]) -> None:
        self.refresh_soon()

    async def catch_up(self) -> None:
        if time.monotonic() - self.read_at > MAX_AGE:
            self.refresh_soon()

    def refresh_soon(self) -> None:
        path = self.scope["path"]
        _stale[path].add(self)
        if path not in _tasks or _tasks[path].done():
            _tasks[path] = asyncio.create_task(_keep_fresh(path), context=Context())

    async def show(self, parts: Parts | None) -> None:
        if parts is None:
            return await self.close(RELOAD)
        changed = "".join(part for name, part in parts.items() if part != self.shown.get(name))
        self.shown, self.read_at = parts, time.monotonic()
        if changed:
            await self.send(changed)


_stale: dict[str, set[FeedConsumer[Any]]] = defaultdict(set)  # those who wait to be drawn, by path
_tasks: dict[str, asyncio.Task[None]] = {}


async def _keep_fresh(path: str) -> None:
    """Draw a page's stale watchers. One task does so, or an older drawing could follow a newer."""
    while path in _stale:
        await asyncio.sleep(GATHER_TIME)
        watchers = [watcher for watcher in _stale.pop(path) if watcher.is_open]
        try:
            drawn = await in_read_thread(_draw_all, watchers)
        except DatabaseError as error:
            logger.error("A live page could not be read: %s", type(error).__name__)
            for watcher in watchers:
                await watcher.close(TRY_AGAIN)
        else:
            for watcher, parts in drawn.items():
                await watcher.show(parts)
    del _tasks[path]


def _draw_all(watchers: list[FeedConsumer[Any]]) -> dict[FeedConsumer[Any], Parts | None]:
    page, drawn = watchers[0].load() if watchers else None, {}
    for watcher in watchers:
        with translation.override(watcher.language):
            drawn[watcher] = watcher.draw(page) if page else None
    return drawn
