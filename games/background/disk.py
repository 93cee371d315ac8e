"""Whether the disk is full. SQLite often reports that only as an I/O error."""

import errno
import os
import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection

MB = 1024 * 1024
NEEDED, RESERVE, LOW = MB, 100 * MB, 1024 * MB  # a small disk's last two are 5% and 10% of it
_DISK_FULL = "53100"  # PostgreSQL's code for it

_is_database_full = False


def _folder() -> Path:
    """Return where this machine holds the site's data."""
    is_a_file = connection.vendor == "sqlite"
    return Path(connection.settings_dict["NAME"]).parent if is_a_file else Path(settings.DATA)


def free_space() -> int:
    return shutil.disk_usage(_folder()).free


def is_nearly_full() -> bool:
    usages = map(shutil.disk_usage, {_folder(), Path(settings.DATA)})
    return any(usage.free < min(LOW, usage.total // 10) for usage in usages)


def is_shared_with(folder: Path) -> bool:
    """Whether a folder is on the site's own disk."""
    return folder.stat().st_dev == _folder().stat().st_dev


def require_room(folder: Path) -> None:
    """Raise as a full disk does, if more files in this folder could leave none for moves."""
    usage = shutil.disk_usage(folder)
    if usage.free < min(RESERVE, usage.total // 20) and is_shared_with(folder):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def is_full() -> bool:
    return _is_database_full or free_space() < NEEDED


def note_write(error: Exception | None) -> None:
    """Remember how a write went, since PostgreSQL's disk may be on another machine."""
    global _is_database_full
    _is_database_full = error is not None and getattr(error.__cause__, "sqlstate", "") == _DISK_FULL
