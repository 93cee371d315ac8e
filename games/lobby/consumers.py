"""The live lobby. However many watch it and however often it changes, one task reads it."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from contextvars import Context
from itertools import groupby
from operator import attrgetter
from weakref import WeakSet

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from redis import RedisError

from games.common import broadcast
from games.common.database import in_read_thread
from games.common.markup import activate_for_task
from games.sockets.consumers import PlayerConsumer

from .rendering import Lobby, load_lobby, render_lobby

logger = logging.getLogger(__name__)

GATHER_TIME = 0.25  # seconds in which changes are merged
MAX_AGE = 5  # a ping reads the lobby again after this, as time alone changes who is around

_language_of = attrgetter("language")


class LobbyConsumer(PlayerConsumer):
    shown: tuple[str, ...] = ()

    async def on_open(self) -> None:
        feed.add(self)

    async def catch_up(self) -> None:
        if time.monotonic() - feed.read_at > MAX_AGE:
            feed.refresh_soon()

    async def show(self, lobby: Lobby) -> None:
        parts = render_lobby(lobby, self.player)
        if changed := "".join(part for part in parts if part not in self.shown):
            self.shown = parts
            await self.send(changed)


class LobbyFeed:
    """The process's one subscription to the lobby."""

    def __init__(self) -> None:
        self.read_at = -math.inf
        self._watchers: WeakSet[LobbyConsumer] = WeakSet()
        self._is_stale = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def add(self, watcher: LobbyConsumer) -> None:
        self._watchers.add(watcher)
        self.refresh_soon()

    def refresh_soon(self) -> None:
        self._is_stale.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), context=Context())

    async def _run(self) -> None:
        layer = get_channel_layer()
        try:
            channel = await layer.new_channel()
            await layer.group_add(broadcast.LOBBY, channel)
        except (OSError, RedisError) as error:  # the next ping tries again
            return logger.error("The lobby cannot use the channel layer: %s", type(error).__name__)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_fresh())
                while await layer.receive(channel):
                    self._is_stale.set()
        except Exception:  # the next ping starts it again
            logger.exception("The lobby's feed has stopped")
            with suppress(OSError, RedisError):
                await layer.group_discard(broadcast.LOBBY, channel)

    async def _keep_fresh(self) -> None:
        while await self._is_stale.wait():
            await asyncio.sleep(GATHER_TIME)
            self._is_stale.clear()
            try:
                await self._refresh()
            except DatabaseError as error:
                logger.error("The lobby could not be read: %s", type(error).__name__)

    async def _refresh(self) -> None:
        watchers = sorted((w for w in self._watchers if w.is_open), key=_language_of)
        if not watchers:
            return
        lobby, self.read_at = await in_read_thread(load_lobby), time.monotonic()
        for language, readers in groupby(watchers, _language_of):
            activate_for_task(language)
            for watcher in readers:
                await watcher.show(lobby)
                await asyncio.sleep(0)  # a move may be waiting


feed = LobbyFeed()
