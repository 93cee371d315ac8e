"""Backups that any later version opens, on SQLite or PostgreSQL.

A backup is gzipped lines of JSON: a head that names the migrations it was made under, then for
each table its columns and its rows. It is loaded under those migrations, and then migrated.
"""

import fcntl
import gzip
import json
import os
import re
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

from games.models import Heartbeat

from . import disk

FORMAT = "spelbordet backup 1"
RETENTION = timedelta(days=7)
DRAFT_PREFIX = ".spelbordet-unfinished-"
ROWS_BETWEEN_CHECKS = 1000  # of the free space
_LAST_BACKUP = "last backup"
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


def remove_expired(keep: str) -> None:
    """Remove the site's own backups that are over a week old, but not the one of this name."""
    for path in filter(_is_automatic, _old_files()):
        if path.name != keep:
            path.unlink(missing_ok=True)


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


def is_from_a_later_version() -> bool:
    loader = MigrationExecutor(connection).loader
    return not set(loader.applied_migrations) <= set(loader.graph.nodes)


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
    remove_drafts(path.parent)
    with NamedTemporaryFile(dir=path.parent, prefix=DRAFT_PREFIX, delete=False) as draft:
        fcntl.flock(draft, fcntl.LOCK_EX)
        try:
            with gzip.open(draft, "wt", 5, encoding="ascii") as file, consistent_read():
                for number, line in enumerate(_contents()):
                    if number % ROWS_BETWEEN_CHECKS == 0:
                        disk.require_room(path.parent)
                    file.write(f"{_to_json(line)}\n")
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


def remove_drafts(place: Path) -> None:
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
