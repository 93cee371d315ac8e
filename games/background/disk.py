"""Whether the disk is full. SQLite often reports that only as an I/O error."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from psycopg.errors import DiskFull

NEEDED = 1024 * 1024  # bytes

_is_database_full = False


def free_space() -> int:
    """The free bytes where this machine holds the site's data."""
    is_a_file = connection.vendor == "sqlite"
    database = Path(connection.settings_dict["NAME"]).parent if is_a_file else settings.DATA
    return shutil.disk_usage(database).free


def is_full() -> bool:
    return _is_database_full or free_space() < NEEDED


def note_write(error: Exception | None) -> None:
    """Remember how a write went, since PostgreSQL's disk may be on another machine."""
    global _is_database_full
    _is_database_full = error is not None and isinstance(error.__cause__, DiskFull)
