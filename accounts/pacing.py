"""Long work in small steps, with rests in which moves get the database and the interpreter."""

import time
from collections.abc import Iterable, Iterator
from threading import Event
from typing import TypeVar

T = TypeVar("T")

READING, WRITING = 1, 3  # how many times as long as it has worked a job rests
MIN_WORK = 0.004  # seconds between rests

stopping = Event()  # set when the server stops, which waits for its threads


class ServerStopping(Exception):
    pass


def paced(steps: Iterable[T], rest: int = WRITING) -> Iterator[T]:
    """Never use this inside a transaction, which would keep its locks during the rests."""
    started = time.monotonic()
    for step in steps:
        yield step
        if (worked := time.monotonic() - started) >= MIN_WORK:
            if stopping.wait(min(worked * rest, 1)):
                raise ServerStopping
            started = time.monotonic()
