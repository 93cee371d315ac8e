"""Locks for long work that only one of the site's processes may do at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.conf import settings
from django.db import connection


class Work(IntEnum):
    """Each number is that of a lock in PostgreSQL."""

    START = 500  # a start or a restore, which may change the tables
    BACKUP = 501


@contextmanager
def alone_with(work: Work) -> Iterator[None]:
    """Wait until no other process is doing this work. A process that dies frees its lock."""
    with (settings.DATA / f"{work.name.lower()}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":  # the others may be on other machines
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [work.value])
        try:
            yield
        finally:
            connection.close()  # which frees PostgreSQL's lock, also after an error
