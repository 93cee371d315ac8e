"""Computer players think in worker processes, so that no table waits for another."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from multiprocessing import active_children, get_context
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from games import bots, rummy
from games.models import Level

from . import tasks

logger = logging.getLogger(__name__)
T = TypeVar("T")

MOVE_TIMEOUT = 4.0  # seconds for each of the two kinds of worker, well within a lease
HINT_TIMEOUT = 30.0


class BotRequest(NamedTuple):
    """All that a computer player is told. The seed is independent of the deal's."""

    view: rummy.SeatView
    level: str
    seed: int


class QueueFull(Exception):
    pass


class WorkerPool:
    """A pool of processes that starts when first needed, and again after one has died."""

    def __init__(self, count: int, niceness: int, max_queue: int) -> None:
        self.count, self.niceness, self.max_queue = count, niceness, max_queue
        self._pool: ProcessPoolExecutor | None = None
        self._queue: set[Future[Any]] = set()
        self._lock = Lock()

    def submit(self, task: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            if len(self._queue) >= self.max_queue:
                raise QueueFull
            try:
                future = self._executor().submit(task, *args)
            except BrokenProcessPool:
                self._pool = None
                future = self._executor().submit(task, *args)
            self._queue.add(future)
        future.add_done_callback(self._queue.discard)
        return future

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _executor(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self.count, get_context("spawn"), tasks.init_worker, (self.niceness,)
            )
        return self._pool


_EXPERT_WORKERS = max(1, min(4, (os.cpu_count() or 2) - 1))
fast = WorkerPool(1, niceness=0, max_queue=200)
expert = WorkerPool(_EXPERT_WORKERS, niceness=10, max_queue=10 * _EXPERT_WORKERS)
analysis = WorkerPool(1, niceness=19, max_queue=2)


def stop() -> None:
    for pool in (fast, expert, analysis):
        pool.stop()
    for process in active_children():  # or the exit would wait for its search to end
        process.terminate()


async def choose_move(request: BotRequest, no_fallback: bool = False) -> rummy.Move | None:
    """The move of the level asked for or, failing that, of a cheaper one."""
    view, level, seed = request
    if no_fallback:
        return await asyncio.wrap_future(expert.submit(bots.choose, view, level, seed))
    attempts = (
        [(expert, level), (fast, Level.HARD.value)] if level == Level.EXPERT else [(fast, level)]
    )
    for pool, tried in attempts:
        try:
            answer = asyncio.wrap_future(pool.submit(bots.choose, view, tried, seed))
            return await asyncio.wait_for(answer, MOVE_TIMEOUT)
        except Exception as error:
            logger.warning(
                "No move from %s (%s): a cheaper level moves", tried, type(error).__name__
            )
    return await asyncio.to_thread(bots.choose, view, Level.EASY.value, seed)


@lru_cache(maxsize=256)
def request_hint(view: rummy.SeatView) -> Future[bots.Advice]:
    """The expert's move and its reason. Asking again gives the same future."""
    return expert.submit(bots.advise, view, len(view.history))
