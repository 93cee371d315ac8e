"""Database work for the event loop, on threads that keep their connections open."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, and a queue is quicker than waiting for its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    language = translation.get_language()

    def run() -> T:
        translation.activate(language)
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()  # it may be broken; the next call opens a new one
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
