"""Computer players think in worker processes, so that no table waits for another."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children, get_context
from threading import Lock
from typing import Any, TypeVar

from games import bots, rummy, worker
from games.models import Level

from .due import Question

logger = logging.getLogger(__name__)
T = TypeVar("T")

PATIENCE = 4.0  # seconds for each of the two kinds of worker, well within a lease
HINT_PATIENCE = 30.0


class Busy(Exception):
    pass


class Workers:
    """A pool of processes that starts when first needed, and again after one has died."""

    def __init__(self, count: int, niceness: int, longest_queue: int) -> None:
        self.count, self.niceness, self.longest_queue = count, niceness, longest_queue
        self._pool: ProcessPoolExecutor | None = None
        self._queue: set[Future[Any]] = set()
        self._lock = Lock()

    def submit(self, task: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            if len(self._queue) >= self.longest_queue:
                raise Busy
            try:
                future = self._running().submit(task, *args)
            except BrokenProcessPool:
                self._pool = None
                future = self._running().submit(task, *args)
            self._queue.add(future)
        future.add_done_callback(self._queue.discard)
        return future

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _running(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self.count, get_context("spawn"), worker.settle_in, (self.niceness,)
            )
        return self._pool


_SEARCHERS = max(1, min(4, (os.cpu_count() or 2) - 1))
quick = Workers(1, niceness=0, longest_queue=200)
searching = Workers(_SEARCHERS, niceness=10, longest_queue=10 * _SEARCHERS)
unhurried = Workers(1, niceness=19, longest_queue=2)


def stop() -> None:
    for workers in (quick, searching, unhurried):
        workers.stop()
    for process in active_children():  # or the exit would wait for a thought that nobody wants
        process.terminate()


async def think(question: Question, insists: bool = False) -> rummy.Move | None:
    """The move of the level asked for or, failing that, of a cheaper one."""
    view, level, seed = question
    if insists:
        return await asyncio.wrap_future(searching.submit(bots.choose, view, level, seed))
    attempts = (
        [(searching, level), (quick, Level.HARD.value)]
        if level == Level.EXPERT
        else [(quick, level)]
    )
    for workers, tried in attempts:
        try:
            answer = asyncio.wrap_future(workers.submit(bots.choose, view, tried, seed))
            return await asyncio.wait_for(answer, PATIENCE)
        except Exception as error:
            logger.warning(
                "No move from %s (%s): a cheaper level moves", tried, type(error).__name__
            )
    return await asyncio.to_thread(bots.choose, view, Level.EASY.value, seed)


def advise(view: rummy.SeatView) -> Future[bots.Advice]:
    """The expert's move and its reason. Asking again gives the same."""
    return searching.submit(bots.advise, view, len(view.history))
