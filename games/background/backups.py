"""Backups that any later version opens, on SQLite or PostgreSQL.

A backup is gzipped lines of JSON: a head that names the migrations it was made under, then for
each table its columns and its rows. It is loaded under those migrations, and then migrated.
"""

import fcntl
import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts import pacing
from accounts.models import User
from games.models import Heartbeat

from .locks import Work, alone_with

FORMAT = "spelbordet backup 1"
RETENTION = timedelta(days=7)
NIGHT_HOUR = 3
DRAFT_PREFIX = ".spelbordet-unfinished-"
_LAST_BACKUP, _LAST_NIGHTLY = "last backup", "last nightly"
_AUTOMATIC_NAME = re.compile(
    r"\d{4}-\d\d-\d\d-\d{6}-(nightly|before-upgrade|before-restore)\.jsonl\.gz"
)
_TRANSIENT_MODELS = {"games.connection", "games.process"}  # they describe running processes
_to_json = json.JSONEncoder(default=str).encode

MigrationKey = tuple[str, str]


def folder() -> Path:
    return Path(settings.DATA, "backups")


def new_path(occasion: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-{occasion}.jsonl.gz"


def note_backup() -> None:
    """The file may lie anywhere, and on another machine than the admin's process."""
    Heartbeat.objects.update_or_create(name=_LAST_BACKUP, defaults={"at": timezone.now()})


def last_backup_at() -> datetime | None:
    files = (changed_at for path, changed_at in _files() if _is_automatic(path))
    noted = Heartbeat.objects.filter(name=_LAST_BACKUP).values_list("at", flat=True)
    return max([*files, *noted], default=None)


def overdue_files() -> list[Path]:
    """The files that someone has put in the folder, and that are older than a backup may be."""
    return sorted(path for path in _old_files() if not _is_automatic(path))


def nightly() -> None:
    """Make tonight's backup if it is time, and then remove the site's own old ones."""
    now = timezone.localtime()
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
    _remove_drafts(folder())
    if now < night or not User.objects.filter(date_joined__lt=night).exists():
        return  # a site that has just lost its database must keep its old backups
    with alone_with(Work.BACKUP):
        if Heartbeat.objects.filter(name=_LAST_NIGHTLY, at__gte=night).exists():
            return
        _back_up_in_another_process(new_path("nightly"))
        Heartbeat.objects.update_or_create(name=_LAST_NIGHTLY, defaults={"at": now})
    for path in filter(_is_automatic, _old_files()):
        path.unlink(missing_ok=True)


def _back_up_in_another_process(path: Path) -> None:
    """There it takes no time from the tables."""
    command = [sys.executable, "-c", "from spelbordet.command import main; main()", "backup"]
    with subprocess.Popen([*command, path], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if pacing.stopping.wait(0.2):
                process.terminate()
                raise pacing.ServerStopping
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "backup")


def _files() -> Iterator[tuple[Path, datetime]]:
    for path in folder().glob("*"):
        with suppress(FileNotFoundError):  # another process has just removed it
            yield path, datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _old_files() -> list[Path]:
    return [path for path, changed_at in _files() if changed_at < timezone.now() - RETENTION]


def _is_automatic(path: Path) -> bool:
    return bool(_AUTOMATIC_NAME.fullmatch(path.name))


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationExecutor(connection).loader.applied_migrations)


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def consistent_read() -> Iterator[None]:
    """Reads see the database as it was at one moment, and no writer has to wait."""
    begin = (
        "BEGIN DEFERRED"
        if connection.vendor == "sqlite"
        else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    )
    connection.cursor().execute(begin)
    try:
        yield
    finally:
        connection.cursor().execute("ROLLBACK")


def back_up(path: Path) -> None:
    _remove_drafts(path.parent)
    with NamedTemporaryFile(dir=path.parent, prefix=DRAFT_PREFIX, delete=False) as draft:
        fcntl.flock(draft, fcntl.LOCK_EX)
        try:
            with gzip.open(draft, "wt", 5, encoding="ascii") as file, consistent_read():
                file.writelines(f"{_to_json(line)}\n" for line in _contents())
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _contents() -> Iterator[Any]:
    nodes = applied_migrations()
    # Sessions are signed with the key, and a guest is known only by a session.
    yield {"format": FORMAT, "migrations": nodes, "key": settings.SECRET_KEY}
    for label, model in models_at(nodes).items():
        columns = [field.attname for field in model._meta.fields]
        yield {"table": label, "columns": columns}
        if label not in _TRANSIENT_MODELS:
            yield from model._base_manager.values_list(*columns).iterator()


def _remove_drafts(place: Path) -> None:
    """Remove the drafts of backups that were killed. One that is being written is locked."""
    for path in place.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError), path.open("rb") as draft:
            fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if path.stat().st_size:  # an empty one may not have been locked yet
                path.unlink()


def models_at(nodes: list[MigrationKey]) -> dict[str, type[models.Model]]:
    state = MigrationLoader(None).project_state(nodes)
    return {
        model._meta.label_lower: model for model in state.apps.get_models(include_auto_created=True)
    }
