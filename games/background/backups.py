"""Backups that any later version opens, on SQLite or PostgreSQL.

A backup is gzipped lines of JSON: a head that names the migrations it was made under, then for
each table its columns and its rows. It is loaded under those migrations, and then migrated.
"""

import fcntl
import gzip
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts import pacing
from games.models import Heartbeat, Table

FORMAT = "spelbordet backup 1"
RETENTION = timedelta(days=7)
NIGHT_HOUR = 3
DRAFT_PREFIX = ".spelbordet-unfinished-"
_LAST_BACKUP = "last backup"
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
    zone = timezone.get_current_timezone()
    files = (datetime.fromtimestamp(p.stat().st_mtime, zone) for p in folder().glob("*.jsonl.gz"))
    noted = Heartbeat.objects.filter(name=_LAST_BACKUP).values_list("at", flat=True)
    return max([*files, *noted], default=None)


def nightly() -> None:
    """On SQLite, start tonight's backup if it is time, and remove those over a week old."""
    now = timezone.localtime()
    _remove_drafts(folder().glob(".*unfinished-*"))  # also as 0.1 named them
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0)
    made = any(folder().glob(f"{now:%Y-%m-%d}-*-nightly.jsonl.gz"))
    if (
        connection.vendor != "sqlite"
        or now < night
        or made
        or not Table.objects.filter(created_at__lt=night).exists()
    ):
        return
    # In a process of its own, so that it takes no time from the tables.
    command = [sys.executable, "-c", "from spelbordet.command import main; main()", "backup"]
    with subprocess.Popen([*command, new_path("nightly")], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if pacing.stopping.wait(0.2):
                process.terminate()
                raise pacing.ServerStopping
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "backup")
    for path in folder().glob("*.jsonl.gz"):
        if path.stat().st_mtime < (now - RETENTION).timestamp() and "manual" not in path.name:
            path.unlink()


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
    _remove_drafts(path.parent.glob(f"{DRAFT_PREFIX}*"))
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


def _remove_drafts(drafts: Iterator[Path]) -> None:
    """Those of backups that were killed. One that is being written is locked."""
    for path in drafts:
        with suppress(OSError), path.open("rb") as draft:
            fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if path.stat().st_size:  # an empty one may not have been locked yet
                path.unlink()


def models_at(nodes: list[MigrationKey]) -> dict[str, type[models.Model]]:
    state = MigrationLoader(None).project_state(nodes)
    return {
        model._meta.label_lower: model for model in state.apps.get_models(include_auto_created=True)
    }
