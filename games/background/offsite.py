"""The copy of the backups on another machine or disk, which restic encrypts and keeps."""

import filecmp
import json
import os
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from accounts.models import Site
from games.models import Trouble

from . import disk, programs
from .programs import BackupFailed

FILE_NAME, HOST = "backup.jsonl.gz", "spelbordet"  # the place may hold others' snapshots too
KEPT = "6d12h"  # before the newest. The oldest that stays is a week old by the next night
TIMEOUT = 20 * 60


class Snapshot(NamedTuple):
    made_at: datetime
    id: str
    site: str  # its `Site.uid`


def send(backup: Path, scratch: Path) -> None:
    """Store a backup there, read it back, and remove the copies that are a week old."""
    if folder := _folder():
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not os.access(nearest, os.W_OK):
            raise BackupFailed(Trouble.NO_FOLDER)
    uid = Site.load().uid
    # A new and empty site must not push out the backups of the one that it replaces.
    if any(snapshot.site != uid for snapshot in _open_or_create()):
        raise BackupFailed(Trouble.ANOTHER_SITE)
    _restic("unlock")  # only the locks of runs that died
    with backup.open("rb") as file:
        names = ("--stdin-filename", FILE_NAME, "--host", HOST, "--tag", uid)
        _restic("backup", "--stdin", *names, stdin=file)
    _dump("latest", returned := scratch / FILE_NAME)
    if not filecmp.cmp(backup, returned, shallow=False):
        raise BackupFailed(Trouble.NOT_COPIED, "The copy differs from the backup.")
    _restic("forget", "--host", HOST, "--keep-within", KEPT, "--prune", "--max-unused", "0")


def fetch_latest(path: Path) -> datetime | None:
    """Write the newest copy to a file, and return when it was made. None if there is none."""
    if (folder := _folder()) and not os.access(folder, os.R_OK):
        raise BackupFailed(Trouble.NO_FOLDER)
    latest = max(_snapshots(), default=None)
    if latest:
        _dump(latest.id, path)
    return latest.made_at if latest else None


def is_on_the_same_disk() -> bool:
    """Whether the place is a folder that would be lost with the site, as an unmounted disk's is."""
    folder = _folder()
    return bool(folder and os.access(folder, os.R_OK) and disk.is_shared_with(folder))


def _folder() -> Path | None:
    """Return the place, if it is a folder on this machine."""
    place = Path(settings.OFFSITE.place if settings.OFFSITE else "")
    return place if place.is_absolute() else None


def _open_or_create() -> list[Snapshot]:
    try:
        return _snapshots()
    except BackupFailed as failure:
        try:
            _restic("init")  # which refuses a place that is in use
        except BackupFailed as second:
            raise BackupFailed(failure.trouble, failure.output + second.output) from None
    return []


def _snapshots() -> list[Snapshot]:
    return [
        Snapshot(datetime.fromisoformat(each["time"]), each["id"], "".join(each.get("tags", [])))
        for each in json.loads(_restic("snapshots", "--json", "--no-lock", "--host", HOST)) or []
    ]


def _dump(snapshot: str, path: Path) -> None:
    with path.open("wb") as file:
        _restic("dump", "--no-lock", "--host", HOST, snapshot, f"/{FILE_NAME}", stdout=file)


def _restic(*arguments: str, **streams: Any) -> str:
    assert settings.OFFSITE
    if not shutil.which("restic"):
        raise BackupFailed(Trouble.NO_RESTIC)
    env = {
        "RESTIC_REPOSITORY": settings.OFFSITE.place,
        "RESTIC_PASSWORD": settings.OFFSITE.password,
    }
    command = ("restic", "--no-cache", "--quiet", *arguments)
    try:
        return programs.run(
            *command, failure=Trouble.NOT_COPIED, env=env, timeout=TIMEOUT, **streams
        )
    except BackupFailed as failure:
        if "wrong password" in failure.output:
            raise BackupFailed(Trouble.WRONG_PASSWORD) from None
        raise
