"""Long jobs rest between their steps, so that moves get the database's write lock."""

import time
from collections.abc import Iterable, Iterator
from threading import Event
from typing import TypeVar

T = TypeVar("T")

REST = 3  # seconds for each second of work
MAX_REST = 0.3

stopping = Event()  # set when the server stops, which waits for its threads


class ServerStopping(Exception):
    pass


def paced(steps: Iterable[T]) -> Iterator[T]:
    """Yield the steps with a rest after each. Raise ServerStopping when the server stops.

    Never use this inside a transaction, which would keep its locks during the rests.
    """
    for step in steps:
        started = time.monotonic()
        yield step
        if stopping.wait(min((time.monotonic() - started) * REST, MAX_REST)):
            raise ServerStopping
