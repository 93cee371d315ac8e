"""The live lobby. However many watch it and however often it changes, one task reads it."""

import asyncio
import logging
import math
import time
from contextvars import Context
from typing import Any
from weakref import WeakSet

from django.db import Error as DatabaseError

from games.common import broadcast
from games.common.database import in_read_thread
from games.common.markup import activate_for_task
from games.sockets.consumers import PlayerConsumer

from .rendering import Lobby, load_lobby, render_lobby

logger = logging.getLogger(__name__)

GATHER_TIME = 0.1  # seconds in which changes are merged
MAX_AGE = 5  # a ping reads the lobby again after this, as tables also drop out by time alone


class LobbyConsumer(PlayerConsumer):
    shown = ""

    async def admit(self) -> bool:
        await self.subscribe(broadcast.LOBBY)
        return True

    async def on_open(self) -> None:
        feed.watchers.add(self)
        feed.refresh_soon()

    async def catch_up(self) -> None:
        if time.monotonic() - feed.read_at > MAX_AGE:
            feed.refresh_soon()

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        feed.refresh_soon()

    async def show(self, lobby: Lobby) -> None:
        activate_for_task(self.language)
        if (markup := render_lobby(lobby, self.player)) != self.shown:
            self.shown = markup
            await self.send(markup)


class LobbyFeed:
    def __init__(self) -> None:
        self.watchers: WeakSet[LobbyConsumer] = WeakSet()
        self.read_at = -math.inf
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None

    def refresh_soon(self) -> None:
        self._is_stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._refresh(), context=Context())

    async def _refresh(self) -> None:
        while self._is_stale:
            await asyncio.sleep(GATHER_TIME)
            self._is_stale = False
            try:
                lobby = await in_read_thread(load_lobby)
            except DatabaseError as error:  # the next ping tries again
                return logger.error("The lobby could not be read: %s", type(error).__name__)
            self.read_at = time.monotonic()
            for watcher in list(self.watchers):
                await watcher.show(lobby)
                await asyncio.sleep(0)  # a move may be waiting


feed = LobbyFeed()
