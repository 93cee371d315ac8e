"""Other work gives way to moves, so that they get the database and the interpreter."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, TypeVar

from django.db import connection

T = TypeVar("T")

SHOW_TIME = 0.008  # seconds, from a move's commit until it is on every screen
LOOK_INTERVAL = 0.004
MIN_WRITER_REST, MAX_REST = 3, 5  # in seconds for each second of work
MAX_SAVED_REST = 0.3
MAX_PAGE_REST = 0.1  # seconds, and as many more as the page has worked

stopping = Event()  # set when the server stops, which waits for its threads
_moves_under_way = 0
_shown_at = 0.0


class ServerStopping(Exception):
    pass


@contextmanager
def move_under_way() -> Iterator[None]:
    """For the event loop only."""
    global _moves_under_way, _shown_at
    _moves_under_way += 1
    try:
        yield
    finally:
        _moves_under_way -= 1
        _shown_at = time.monotonic() + SHOW_TIME


def paced(steps: Iterable[T], *, writes: bool = True) -> Iterator[T]:
    """Rests while a move is under way and, if it writes, after every step.

    Never use this inside a transaction, which would keep its locks during the rests.
    """
    earned, started = 0.0, time.monotonic()
    for step in steps:
        yield step
        worked = time.monotonic() - started
        earned = min(earned + worked * MAX_REST, MAX_SAVED_REST)
        if writes:
            stopping.wait(rest := min(worked * MIN_WRITER_REST, earned))
            earned -= rest
        earned -= _wait_for_moves(earned)
        if stopping.is_set():
            raise ServerStopping
        started = time.monotonic()


@contextmanager
def between_moves() -> Iterator[None]:
    """This thread's queries first wait for the moves under way, unless they hold a lock."""
    started, rested = time.monotonic(), 0.0

    def give_way(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal rested
        if not connection.in_atomic_block:
            worked = time.monotonic() - started - rested
            rested += _wait_for_moves(min(MAX_PAGE_REST + worked - rested, MAX_SAVED_REST))
        return execute(*query)

    with connection.execute_wrapper(give_way):
        yield


def _wait_for_moves(most: float) -> float:
    """Returns the seconds that it waited."""
    started = now = time.monotonic()
    while (_moves_under_way or now < _shown_at) and now - started + LOOK_INTERVAL <= most:
        time.sleep(LOOK_INTERVAL)
        now = time.monotonic()
    return now - started
