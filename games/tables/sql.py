"""The statements of every move, every opening socket and long inserts, without the query builder.

docs/performance.md gives what that saves. Everything else uses the ORM.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connections, models
from django.db.models.base import ModelState

from games.models import Seat, Table

M = TypeVar("M", bound=models.Model)


def find_table(where: str, *params: int | str, lock: bool = False) -> Table | None:
    """A table with its seats."""
    for table in select(Table, where, *params, lock=lock):
        table.seating = select(Seat, "table_id = %s ORDER BY number", table.pk)
        return table
    return None


def select(model: type[M], where: str, *params: int | str, lock: bool = False) -> list[M]:
    db = connections["default"]
    suffix = " FOR UPDATE" if lock and db.features.has_select_for_update else ""
    names, converters = _columns(model)
    with db.cursor() as cursor:
        cursor.execute(f"{_select_clause(model)} WHERE {where}{suffix}", params)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, column, convert in converters:
            if row[index] is not None:
                row[index] = convert(row[index], column, db)
    return [_instance(model, zip(names, row, strict=True)) for row in rows]


def insert(row: models.Model) -> None:
    db, fields = connections["default"], [f for f in row._meta.fields if not f.primary_key]
    values = [f.get_db_prep_save(getattr(row, f.attname), db) for f in fields]
    with db.cursor() as cursor:  # for one row, PostgreSQL's `executemany` costs over twice as much
        cursor.execute(_insert_statement(type(row), tuple(f.attname for f in fields)), values)


def insert_values(
    model: type[models.Model], names: tuple[str, ...], rows: Sequence[Sequence[Any]]
) -> None:
    """Values as the database takes them. Making a model of each row would take most of the time."""
    with connections["default"].cursor() as cursor:
        cursor.executemany(_insert_statement(model, names), rows)


def update(row: models.Model, before: dict[str, Any]) -> None:
    """Store what may have changed since `before`, a copy of `vars(row)`.

    A JSON field is always stored, as a change within its list or dict would not show.
    """
    db, now = connections["default"], vars(row)
    fields = [
        f
        for f in row._meta.fields
        if isinstance(f, models.JSONField) or now[f.attname] != before[f.attname]
    ]
    assignments = ", ".join(f'"{f.column}" = %s' for f in fields)
    values = [f.get_db_prep_save(now[f.attname], db) for f in fields]
    with db.cursor() as cursor:
        cursor.execute(
            f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s", [*values, row.pk]
        )


def _instance(model: type[M], values: Iterable[tuple[str, Any]]) -> M:
    """As unpickling makes one. `from_db` would set each field through its descriptor."""
    instance, state = model.__new__(model), ModelState()
    state.db, state.adding = "default", False
    vars(instance).update(values, _state=state)
    return instance


@cache
def _insert_statement(model: type[models.Model], names: tuple[str, ...]) -> str:
    column_of = {field.attname: field.column for field in model._meta.fields}
    columns, marks = ", ".join(f'"{column_of[n]}"' for n in names), ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'


@cache
def _select_clause(model: type[models.Model]) -> str:
    columns = ", ".join(f'"{field.column}"' for field in model._meta.fields)
    return f"SELECT {columns} FROM {model._meta.db_table}"


@cache
def _columns(model: type[models.Model]) -> tuple[list[str], list[tuple[int, Any, Any]]]:
    db: Any = connections["default"]
    columns: list[Any] = [field.get_col(model._meta.db_table) for field in model._meta.fields]
    converters = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
    ]
    return [field.attname for field in model._meta.fields], converters
