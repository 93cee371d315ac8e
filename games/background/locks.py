"""Locks for long work that only one of the site's processes may do at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from pathlib import Path

from django.conf import settings
from django.db import connection, connections


class Work(IntEnum):
    """Each number is that of a lock in PostgreSQL."""

    START = 500  # a start or a restore, which may change the tables
    BACKUP = 501
    SERVE = 502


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


@contextmanager
def right_to_serve() -> Iterator[bool]:
    """Say whether this process may serve. Without Redis, no other would hear of its moves."""
    if connection.vendor == "postgresql":
        lock = "pg_try_advisory_lock_shared" if settings.REDIS_URL else "pg_try_advisory_lock"
        with closing(connections.create_connection("default")) as own, own.cursor() as cursor:
            cursor.execute(f"SELECT {lock}(%s)", [Work.SERVE.value])
            yield cursor.fetchone()[0]
        return
    with Path(f"{Path(connection.settings_dict['NAME']).resolve()}.lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_free = True
        except BlockingIOError:
            is_free = False
        yield is_free
