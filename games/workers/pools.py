"""Computer players think in worker processes, so that no table waits for another.

Work is done in the order in which it was asked for, however long the queue is.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import _lru_cache_wrapper, cache, lru_cache
from multiprocessing import active_children, get_context
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from loky import cpu_count

from accounts import pacing
from games import bots, coach, rummy
from games.models import Level

from . import compiling, tasks

logger = logging.getLogger(__name__)
T = TypeVar("T")

HINT_TIMEOUT, PAGE_TIMEOUT = 30.0, 10.0
SPARE_CORES = cpu_count() - 1  # of those that affinity and a container's quota allow
TRIES = 3  # a worker that dies is replaced, and its level is asked again

_compiler = ThreadPoolExecutor(1, "compiler")  # work that needs the search queues behind it
_forks = get_context("forkserver")
_forks.set_forkserver_preload(["games.workers.preloaded"])


class BotRequest(NamedTuple):
    """All that a computer player is told. The seed is independent of the deal's."""

    view: rummy.SeatView
    level: int
    seed: int


class BotAnswer(NamedTuple):
    move: rummy.Move | None
    level: int  # the one that chose it


class WorkerPool:
    """A pool of processes that starts when first needed, and again after one has died."""

    def __init__(self, count: int, niceness: int, *, searches: bool) -> None:
        self.count, self.niceness, self.searches = count, niceness, searches
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()

    def submit(self, task: Callable[..., T], *args: Any) -> Future[T]:
        if self.searches and not _prepare_search().done():
            return _compiler.submit(lambda: self._submit(task, *args).result())
        return self._submit(task, *args)

    def _submit(self, task: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            try:
                return self._executor().submit(tasks.run_with_limit, task, *args)
            except BrokenProcessPool:
                self._pool = None
                return self._executor().submit(tasks.run_with_limit, task, *args)

    async def run(self, task: Callable[..., T], *args: Any) -> T:
        return await asyncio.wrap_future(self.submit(task, *args))

    def start(self) -> None:
        for _ in range(self.count):
            self._submit(os.getpid)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _executor(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = _forks if self.searches else get_context("spawn")
            self._pool = ProcessPoolExecutor(
                self.count, context, tasks.init_worker, (self.niceness,)
            )
        return self._pool


fast = WorkerPool(1, niceness=0, searches=False)
# With no core to spare, an expert that gave way to all other work might hardly run at all.
expert = WorkerPool(max(1, min(4, SPARE_CORES)), niceness=10 if SPARE_CORES else 0, searches=True)
analysis = WorkerPool(1, niceness=19, searches=True)


@cache
def _prepare_search() -> Future[None]:
    return _compiler.submit(_compile_and_load)


def _compile_and_load() -> None:
    compiling.compile_all(pacing.stopping)
    if not pacing.stopping.is_set():
        # The first fork waits until the search is loaded, which the event loop must not do.
        (first := _forks.Process()).start()
        first.join()


def warm_up() -> None:
    _prepare_search()
    for pool in (fast, expert):
        _compiler.submit(pool.start)


def stop() -> None:
    _compiler.shutdown(wait=False, cancel_futures=True)
    for pool in (fast, expert, analysis):
        pool.stop()
    for process in active_children():  # or the exit would wait for its search to end
        process.terminate()


async def choose_move(request: BotRequest, no_fallback: bool = False) -> BotAnswer:
    """The move of the level asked for. Only if that fails again and again does a cheaper move."""
    view, wanted, seed = request
    levels = [wanted, Level.HARD] if wanted == Level.EXPERT else [wanted]
    for level in levels:
        name = bots.LEVELS[level - 1]
        pool = expert if level == Level.EXPERT else fast
        for tries in range(1, TRIES + 1):
            try:
                return BotAnswer(await pool.run(bots.choose, view, name, seed), level)
            except Exception as error:
                if tries == TRIES and no_fallback:
                    raise
                next_step = "it is asked again" if tries < TRIES else "a cheaper level moves"
                logger.warning("No move from %s (%s): %s", name, type(error).__name__, next_step)
    return BotAnswer(await asyncio.to_thread(bots.choose, view, "easy", seed), Level.EASY)


@lru_cache(maxsize=256)
def request_hint(view: rummy.SeatView) -> Future[coach.Hint]:
    """The expert's move and its reason. Asking again gives the same future."""
    return expert.submit(coach.advise, view, len(view.history))


@lru_cache(maxsize=256)
def request_comparison(
    view: rummy.SeatView, better: rummy.Move, made: rummy.Move
) -> Future[coach.Comparison]:
    """Why one move is better than another. Asking again gives the same future."""
    return expert.submit(coach.compare, view, better, made)


def wait_for(request: "_lru_cache_wrapper[Future[T]]", *args: Hashable) -> T | None:
    """Return the answer to one of those two requests, or None if a page cannot wait for it."""
    pending = request(*args)
    try:
        return pending.result(PAGE_TIMEOUT)
    except Exception as error:
        logger.warning("No answer from the expert: %s", type(error).__name__)
        if pending.done():  # or the failure would be the answer for good
            request.cache_clear()
        return None
