"""Runs on the server's event loop and does what has fallen due.

Its own intervals are in monotonic time, so that they hold when the system's clock is set.
"""

import asyncio
import logging
import math
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import Error as DatabaseError

from games.common import broadcast
from games.common.database import in_background_thread, in_db_thread, in_read_thread
from games.lobby import matchmaking
from games.tables import presence
from games.tables.locking import work_scheduled
from games.workers import pools

from . import analysis, disk, due, heartbeat, periodic, secret_key

logger = logging.getLogger(__name__)

MAX_SLEEP = HEARTBEAT_INTERVAL = 1.0
ALIVE_TIMEOUT = 10.0
RENEWAL_INTERVAL = due.LEASE.total_seconds() / 3
STOP_TIMEOUT = 4.0


class Ticker:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._woken = asyncio.Event()
        self._next_tick = self._started_at = 0.0
        self._last_tick = self._last_beat = self._last_renewal = -math.inf
        self._claiming = asyncio.Lock()

    @property
    def is_alive(self) -> bool:
        return time.monotonic() - self._last_tick < ALIVE_TIMEOUT

    def start(self) -> None:
        if self._task is None:
            self._started_at = time.monotonic()
            self._task = asyncio.create_task(self._run())
            self._analysis = asyncio.create_task(analysis.run())
            broadcast.set_server_loop(self._task.get_loop())
            work_scheduled.connect(self._wake)
            if settings.WARM_UP:
                pools.warm_up()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._analysis.cancel()
        if self._busy:
            await asyncio.wait(self._busy.values(), timeout=STOP_TIMEOUT)
        for task in self._busy.values():  # or it would take the stop for a failure, and ask again
            task.cancel()
        pools.stop()
        await in_db_thread(presence.remove_process)

    def _wake(self, at: datetime, **kwargs: Any) -> None:
        if self._task and _as_monotonic(at) < self._next_tick:
            self._task.get_loop().call_soon_threadsafe(self._woken.set)

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            self._next_tick = time.monotonic() + MAX_SLEEP
            try:
                await self._tick()
                disk.note_write(None)
            except DatabaseError as error:
                disk.note_write(error)
                cause = "the disk is full" if disk.is_full() else type(error).__name__
                logger.error("The ticker cannot use the database: %s", cause)
            except Exception:
                logger.exception("The ticker could not look for work")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), self._next_tick - time.monotonic())

    async def _tick(self) -> None:
        if time.monotonic() - self._last_beat >= HEARTBEAT_INTERVAL:
            await self._beat()
        for table_id, at in await in_read_thread(due.upcoming):
            if (due_at := _as_monotonic(at)) > time.monotonic():
                self._next_tick = min(self._next_tick, due_at)
                break
            if table_id not in self._busy:
                self._busy[table_id] = asyncio.create_task(self._process_table(table_id))
        self._last_tick = time.monotonic()

    async def _beat(self) -> None:
        """Runs before any clock is checked, so that an outage is first added to the clocks."""
        starting = self._last_beat == -math.inf
        await in_db_thread(heartbeat.beat, starting)
        await in_db_thread(secret_key.adopt_restored)
        if not await in_db_thread(presence.mark_process_alive) and not starting:
            # It was pruned as dead, or a backup was restored, in which ids may mean other things.
            ContentType.objects.clear_cache()
            await broadcast.messages_lost.asend(None)
        await in_db_thread(matchmaking.pair_waiting_players)
        broadcast.send_now("nobody", "pulse")  # finds out if the channel layer is down
        self._last_beat = time.monotonic()
        if self._busy and self._last_beat - self._last_renewal >= RENEWAL_INTERVAL:
            self._last_renewal = self._last_beat
            await in_db_thread(due.renew_leases, list(self._busy))
        for name in await in_read_thread(periodic.due_jobs, self._last_beat - self._started_at):
            if name not in self._jobs or self._jobs[name].done():
                self._jobs[name] = asyncio.create_task(in_background_thread(periodic.run, name))

    async def _process_table(self, table_id: int) -> None:
        try:
            async with self._claiming:  # one at a time, or a move would queue behind them all
                job = await in_db_thread(due.claim, table_id)
            if job:
                await self._run_job(job)
            self._woken.set()
        except Exception:  # its lease runs out, and it is tried again
            logger.exception("Table %s could not be attended", table_id)
        finally:
            del self._busy[table_id]

    async def _run_job(self, job: due.MoveJob) -> None:
        for request, by in job.requests:
            move, level = await pools.choose_move(request, job.no_fallback)
            if move and request.view.seat:
                await in_db_thread(due.play_move, job, request.view.seat, move, by, level)
                return
        await in_db_thread(due.release, job)


def _as_monotonic(moment: datetime) -> float:
    return time.monotonic() + moment.timestamp() - time.time()


ticker = Ticker()
