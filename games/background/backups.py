"""Backups that any later version opens, on SQLite or PostgreSQL.

A backup is gzipped lines of JSON: a head that names the migrations it was made under, then for
each table its columns and its rows. It is loaded under those migrations, and then migrated.
"""

import gzip
import json
import os
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import groupby, islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max
from django.utils import timezone

from games.models import Heartbeat, Seat, Table

FORMAT = "spelbordet backup 1"
RETENTION = timedelta(days=7)
NIGHT_HOUR = 3
BATCH_SIZE = 1000
_LAST_BACKUP = "last backup"
_TRANSIENT_MODELS = {"games.connection", "games.process"}  # they describe running processes

MigrationKey = tuple[str, str]


class BadBackup(Exception):
    pass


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
    subprocess.run([*command, new_path("nightly")], check=True, stdout=subprocess.DEVNULL)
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
    nodes = applied_migrations()
    with NamedTemporaryFile(dir=path.parent, prefix=".unfinished-") as draft:
        with gzip.open(draft, "wt", 5, encoding="ascii") as file, consistent_read():
            # Sessions are signed with the key, and a guest is known only by a session.
            print(
                json.dumps({"format": FORMAT, "migrations": nodes, "key": settings.SECRET_KEY}),
                file=file,
            )
            for label, model in _models(nodes).items():
                columns = [field.attname for field in model._meta.fields]
                print(json.dumps({"table": label, "columns": columns}), file=file)
                for row in (
                    ()
                    if label in _TRANSIENT_MODELS
                    else model._base_manager.values_list(*columns).iterator()
                ):
                    print(json.dumps(row, default=str), file=file)
        draft.flush()
        os.fsync(draft.fileno())
        path.unlink(missing_ok=True)
        path.hardlink_to(draft.name)


def inspect(path: Path) -> dict[str, Any]:
    """The head of a backup, once all of it has been found readable."""
    try:
        lines = _lines(path)
        head: dict[str, Any] = next(lines)
        if head["format"] != FORMAT:
            raise KeyError
        for _ in lines:
            pass
    except FileNotFoundError:
        raise BadBackup(f"There is no file {path}.") from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, StopIteration, zlib.error):
        raise BadBackup(f"{path} is not a whole Spelbordet backup.") from None
    head["migrations"] = [tuple(node) for node in head["migrations"]]
    if not set(head["migrations"]) <= set(MigrationExecutor(connection).loader.graph.nodes):
        raise BadBackup(f"{path} was made by a later version of Spelbordet.")
    return head


def restore(path: Path, nodes: list[MigrationKey]) -> None:
    """Replace everything. Under the same migrations that is one transaction, and play goes on."""
    is_in_place = nodes == applied_migrations() and not has_pending_migrations()
    if not is_in_place:
        _rebuild_schema(nodes)
    tables = _models(nodes)
    with transaction.atomic():
        newest_shown = (
            Table.objects.aggregate(n=Max("revision", default=0))["n"] if is_in_place else 0
        )
        names = [model._meta.db_table for model in tables.values()]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
        _load(path, tables)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            connection.cursor().execute(statement)
        if is_in_place:
            _refresh_tables(newest_shown)
    if not is_in_place:
        call_command("migrate", verbosity=0)
        _refresh_tables(newest_shown)


def _refresh_tables(newest_shown: int) -> None:
    # A page drops what is older than it shows, so the restored tables must look newer.
    Table.objects.update(revision=F("revision") + newest_shown + 1, leased_until=None)
    Seat.objects.filter(connected=True).update(connected=False)


def _rebuild_schema(nodes: list[MigrationKey]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.constraint_checks_disabled():
        for name in connection.introspection.table_names():
            connection.cursor().execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
    executor = MigrationExecutor(connection)
    executor.migrate(list(dict(nodes).items()))  # the last of each app


def _load(path: Path, tables: dict[str, type[models.Model]]) -> None:
    for is_rows, lines in groupby(
        islice(_lines(path), 1, None), key=lambda line: isinstance(line, list)
    ):
        if not is_rows:
            *_, section = lines  # those before it had no rows
            model, columns = tables[section["table"]], section["columns"]
            continue
        while batch := list(islice(lines, BATCH_SIZE)):
            model._base_manager.bulk_create(
                model(**dict(zip(columns, row, strict=True))) for row in batch
            )


def _models(nodes: list[MigrationKey]) -> dict[str, type[models.Model]]:
    state = MigrationExecutor(connection).loader.project_state(nodes)
    return {
        model._meta.label_lower: model for model in state.apps.get_models(include_auto_created=True)
    }


def _lines(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="ascii") as file:
        yield from map(json.loads, file)
