"""Counts the errors that are logged. The log is set up before Django, so this imports no model."""

import logging
import traceback
from collections import Counter
from collections.abc import Iterator
from threading import Lock

from django.db import InterfaceError, OperationalError

OWN_PACKAGES = ("spelbordet", "accounts", "games")

# They wait here, as an error may come on the event loop, or while the database is down.
_unreported: Counter[str] = Counter()
_lock = Lock()


class ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        # Any stranger can cause those of django.security, such as by asking for another host.
        if error and not record.name.startswith("django.security"):
            with _lock:
                _unreported[cause_of(error)] += 1


def cause_of(error: BaseException) -> str:
    """Name an error by its type and our last function. Its own text may quote a card or a user."""
    name = type(error).__name__
    if isinstance(error, OperationalError | InterfaceError):  # one outage fails in many places
        return f"{name} (database)"
    places = [
        f"{module}.{frame.f_code.co_name}"
        for frame, _line in traceback.walk_tb(error.__traceback__)
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] in OWN_PACKAGES
    ]
    return f"{name} ({places[-1]})" if places else name


def has_unreported() -> bool:
    return bool(_unreported)


def take_unreported() -> Iterator[tuple[str, int]]:
    """Yield each cause with its count. One stays here if the caller fails with it."""
    with _lock:
        waiting = list(_unreported.items())
    for cause, count in waiting:
        yield cause, count
        with _lock:
            _unreported[cause] -= count
            if _unreported[cause] <= 0:
                del _unreported[cause]
