"""Database work for the event loop, on threads that keep their connections open."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, and a queue is quicker than waiting for its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")
_read_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 2, "read")
_background_threads = ThreadPoolExecutor(7, "background")


async def in_db_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For moves and other short changes. Whatever runs here makes the next move wait."""
    return await _run(_threads, partial(work, *args, **kwargs))


async def in_read_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a socket reads and renders."""
    return await _run(_read_threads, partial(work, *args, **kwargs))


async def in_background_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what may be slow, such as sending mail. There is a thread for each job."""
    return await _run(_background_threads, partial(work, *args, **kwargs))


async def _run(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    language = translation.get_language()

    def run() -> T:
        if translation.get_language() != language:
            translation.activate(language)
        try:
            return work()
        except Error:
            connection.close()  # it may be broken; the next call opens a new one
            raise

    return await asyncio.get_running_loop().run_in_executor(threads, run)
