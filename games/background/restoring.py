"""Replacing the whole site with a backup."""

import gzip
import json
import time
import zlib
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max

from games.models import MoveRow, Process, Seat, Table
from games.tables import sql

from .backups import FORMAT, MigrationKey, applied_migrations, has_pending_migrations, models_at

BATCH_SIZE = 200
MAX_LIVE_ROWS = 100_000  # in the backup and the database together, which is a few seconds' work
BEAT_TIMEOUT = 3.0


class BadBackup(Exception):
    pass


def inspect(path: Path) -> dict[str, Any]:
    """The head of a backup, once all of it has been found readable."""
    try:
        lines = _lines(path)
        head: dict[str, Any] = next(lines)
        if head["format"] != FORMAT:
            raise KeyError
        head["rows"] = sum(1 for _ in lines)
    except FileNotFoundError:
        raise BadBackup(f"There is no file {path}.") from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, StopIteration, zlib.error):
        raise BadBackup(f"{path} is not a whole Spelbordet backup.") from None
    head["migrations"] = [tuple(node) for node in head["migrations"]]
    if not set(head["migrations"]) <= set(MigrationExecutor(connection).loader.graph.nodes):
        raise BadBackup(f"{path} was made by a later version of Spelbordet.")
    return head


def why_not_now(head: dict[str, Any]) -> str:
    """A restore makes every move wait, so a running site gets only a quick one."""
    if not _is_of_this_version(head["migrations"]):
        cause = "The backup is from another version, so the database must be rebuilt."
    elif head["rows"] + MoveRow.objects.count() > MAX_LIVE_ROWS:
        cause = "A restore of this size would stop every game for more than a few seconds."
    else:
        return ""
    return f"{cause} Stop the server, restore, and start it again." if _is_site_running() else ""


def _is_of_this_version(nodes: list[MigrationKey]) -> bool:
    return nodes == applied_migrations() and not has_pending_migrations()


def _is_site_running() -> bool:
    """A process that was killed has left its row, but no longer writes to it."""
    if Process._meta.db_table not in connection.introspection.table_names():
        return False
    beats = Process.objects.values_list("beat_at", flat=True)
    before, until = set(beats.all()), time.monotonic() + BEAT_TIMEOUT
    while before and time.monotonic() < until:
        if set(beats.all()) - before:
            return True
        time.sleep(0.2)
    return False


def restore(path: Path, nodes: list[MigrationKey]) -> None:
    """Replace everything. Under the same migrations that is one transaction, and play goes on."""
    is_in_place = _is_of_this_version(nodes)
    if not is_in_place:
        _rebuild_schema(nodes)
    tables = models_at(nodes)
    # One check at the end is much quicker than one for each row.
    with connection.constraint_checks_disabled(), transaction.atomic():
        newest_shown = (
            Table.objects.aggregate(n=Max("revision", default=0))["n"] if is_in_place else 0
        )
        names = [model._meta.db_table for model in tables.values()]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
        _load(path, tables)
        connection.check_constraints()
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
            continue
        _insert(tables[section["table"]], section["columns"], lines)


def _insert(model: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    db, by_name = connections["default"], {field.attname: field for field in model._meta.fields}
    fields = [by_name[column] for column in columns]
    while batch := list(islice(rows, BATCH_SIZE)):
        for index, field in enumerate(fields):
            if isinstance(field, models.JSONField):
                for row in batch:
                    row[index] = field.get_db_prep_save(row[index], db)
            elif isinstance(field, models.DateTimeField) and db.vendor == "sqlite":
                for row in batch:  # both are in UTC, but SQLite does not store that they are
                    row[index] = row[index] and row[index].removesuffix("+00:00")
        sql.insert_values(model, tuple(columns), batch)


def _lines(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="ascii") as file:
        while lines := list(islice(file, BATCH_SIZE)):
            yield from json.loads(f"[{','.join(lines)}]")
