"""Runs on the server's event loop and does what has fallen due."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import Error as DatabaseError

from . import studying
from .database import in_background, in_database
from .services import broadcast, chores, due, heartbeat, presence, thinking
from .services.changes import work_scheduled

logger = logging.getLogger(__name__)

LONGEST_SLEEP = BEAT = 1.0
SILENT_TOO_LONG = 10.0


class Ticker:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._woken = asyncio.Event()
        self._next_look = 0.0
        self._last_tick = self._last_beat = 0.0
        self._chores: asyncio.Task[None] | None = None

    @property
    def is_alive(self) -> bool:
        return time.time() - self._last_tick < SILENT_TOO_LONG

    def start(self) -> None:
        if self._task is None:
            self._task = asyncio.create_task(self._run())
            self._studying = asyncio.create_task(studying.run())
            broadcast.send_from(self._task.get_loop())
            work_scheduled.connect(self._wake)

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._studying.cancel()
        if self._busy:
            await asyncio.wait(self._busy.values(), timeout=thinking.PATIENCE)
        thinking.stop()
        await in_database(presence.retire)

    def _wake(self, at: datetime, **kwargs: Any) -> None:
        if self._task and at.timestamp() < self._next_look:
            self._task.get_loop().call_soon_threadsafe(self._woken.set)

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            self._next_look = time.time() + LONGEST_SLEEP
            try:
                await self._tick()
            except DatabaseError as error:
                logger.error("The ticker cannot use the database: %s", type(error).__name__)
            except Exception:
                logger.exception("The ticker could not look for work")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), self._next_look - time.time())

    async def _tick(self) -> None:
        if time.time() - self._last_beat >= BEAT:
            await self._beat()
        for table_id, at in await in_database(due.upcoming):
            if at.timestamp() > time.time():
                self._next_look = min(self._next_look, at.timestamp())
                break
            if table_id not in self._busy:
                self._busy[table_id] = asyncio.create_task(self._attend(table_id))
        self._last_tick = time.time()

    async def _beat(self) -> None:
        """Comes before any clock is looked at, so that an outage is first made up for."""
        starting = not self._last_beat
        await in_database(heartbeat.beat, starting)
        if not await in_database(presence.beat) and not starting:
            await broadcast.out_of_touch.asend(None)  # given up for dead, or a backup was restored
        broadcast.send_now("nobody", "pulse")  # finds out if the channel layer is down
        self._last_beat = time.time()
        if self._chores is None or self._chores.done():
            self._chores = asyncio.create_task(in_background(chores.run))

    async def _attend(self, table_id: int) -> None:
        try:
            if job := await in_database(due.claim, table_id):
                await self._do(job)
            self._woken.set()
        except Exception:  # its lease runs out, and it is tried again
            logger.exception("Table %s could not be attended", table_id)
        finally:
            del self._busy[table_id]

    async def _do(self, job: due.Job) -> None:
        for question, by in job.questions:
            move = await thinking.think(question, job.insists)
            if move and question.view.seat:
                return await in_database(due.answer, job, question.view.seat, move, by)
        await in_database(due.pass_on, job)


ticker = Ticker()
