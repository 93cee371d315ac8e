"""Long work in small steps, with rests in which moves get the database and the interpreter."""

import time
from collections.abc import Iterable, Iterator
from threading import Event
from typing import TypeVar

T = TypeVar("T")

MOVE_TIME = 0.02  # seconds, from a move's arrival until it is on every screen
MIN_WRITER_REST, MAX_REST = 2, 5  # in seconds for each second of work
MAX_SAVED_REST = 0.3

stopping = Event()  # set when the server stops, which waits for its threads
_moving_until = 0.0


class ServerStopping(Exception):
    pass


def note_move() -> None:
    global _moving_until
    _moving_until = time.monotonic() + MOVE_TIME


def paced(steps: Iterable[T], *, writes: bool = True) -> Iterator[T]:
    """Rests while a move is under way and, if it writes, after every step.

    Never use this inside a transaction, which would keep its locks during the rests.
    """
    earned, started = 0.0, time.monotonic()
    for step in steps:
        yield step
        worked = time.monotonic() - started
        earned = min(earned + worked * MAX_REST, MAX_SAVED_REST)
        wanted = worked * MIN_WRITER_REST * writes
        while (rest := min(max(wanted, _moving_until - time.monotonic()), earned)) > 0.001:
            stopping.wait(rest)
            earned, wanted = earned - rest, 0
        if stopping.is_set():
            raise ServerStopping
        started = time.monotonic()
