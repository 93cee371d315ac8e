"""Reads a backup, and finds the faults that show without a database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple

from django.db import models
from django.db.migrations.loader import MigrationLoader

from .backups import FORMAT, MigrationKey, models_at

BATCH_SIZE = 200
_JSON_TYPES: dict[type, set[type]] = {
    models.BooleanField: {bool},
    models.IntegerField: {int},
    models.FloatField: {int, float},
    models.JSONField: {dict, list, str, int, float, bool},
}  # any other field is written as text

Field = models.Field[Any, Any]


class BadBackup(Exception):
    pass


class Backup(NamedTuple):
    path: Path
    key: str
    migrations: list[MigrationKey]
    tables: dict[str, type[models.Model]]
    rows: int = 0


class Batch(NamedTuple):
    """Some rows of one table."""

    model: type[models.Model]
    fields: list[Field]
    rows: list[list[Any]]


def inspect(path: Path) -> Backup:
    """Read all of a backup and describe it, or raise BadBackup."""
    try:
        backup, rows = _read_head(path), 0
        for batch in batches(backup):
            _check_values(batch)
            rows += len(batch.rows)
    except (FileNotFoundError, PermissionError) as error:
        raise BadBackup(f"{path} cannot be read: {error.strerror}.") from None
    except (OSError, EOFError, ValueError, LookupError, TypeError, zlib.error):
        raise BadBackup(f"{path} is not a whole Spelbordet backup.") from None
    return backup._replace(rows=rows)


def batches(backup: Backup) -> Iterator[Batch]:
    """Yield all the rows. Every table must be there once, with all its columns."""
    missing, section = dict(backup.tables), None
    for is_row, lines in groupby(
        islice(_lines(backup.path), 1, None), key=lambda line: isinstance(line, list)
    ):
        if not is_row:
            for head in lines:
                model = missing.pop(head["table"])
                section = model, _fields(model, head["columns"])
        elif section is None:
            raise ValueError("There are rows of no table.")
        else:
            while rows := list(islice(lines, BATCH_SIZE)):
                yield Batch(*section, rows)
    if missing:
        raise ValueError("A table is missing.")


def _read_head(path: Path) -> Backup:
    [head] = islice(_lines(path), 1)
    if head["format"] != FORMAT or not (head["key"] and isinstance(head["key"], str)):
        raise ValueError("This is no backup.")
    migrations = sorted((app, name) for app, name in head["migrations"])
    graph = MigrationLoader(None).graph
    if not set(migrations) <= set(graph.nodes):
        raise BadBackup(f"{path} was made by a later version of Spelbordet.")
    needed = {parent.key for node in migrations for parent in graph.node_map[node].parents}
    if not (migrations and needed <= set(migrations)):
        raise ValueError("A migration is missing.")
    return Backup(path, head["key"], migrations, models_at(migrations))


def _fields(model: type[models.Model], columns: list[str]) -> list[Field]:
    by_name = {field.attname: field for field in model._meta.fields}
    if sorted(columns) != sorted(by_name):
        raise ValueError("These are not the table's columns.")
    return [by_name[column] for column in columns]


def _check_values(batch: Batch) -> None:
    """Refuse a value of the wrong kind. SQLite would store it, and pages would then fail."""
    for field, values in zip(batch.fields, zip(*batch.rows, strict=True), strict=True):
        kind = field.target_field if isinstance(field, models.ForeignKey) else field
        allowed = next(
            (types for cls, types in _JSON_TYPES.items() if isinstance(kind, cls)), {str}
        )
        if not set(map(type, values)) <= allowed | ({NoneType} if field.null else set()):
            raise TypeError("A value is of the wrong type.")
        if isinstance(kind, models.DateField):
            list(map(datetime.fromisoformat, filter(None, values)))


def _lines(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="ascii") as file:
        while lines := list(islice(file, BATCH_SIZE)):
            yield from json.loads(f"[{','.join(lines)}]")
