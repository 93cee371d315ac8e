"""Replaces the whole site with a backup, in one transaction."""

import time
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import MoveRow, NightlyBackup, RestoredKey, Seat, Table

from .backup_reading import Backup, Batch, batches
from .backups import (
    applied_migrations,
    folder,
    has_pending_migrations,
    is_from_a_later_version,
    models_at,
)
from .heartbeat import is_site_running

MAX_LIVE_ROWS = 100_000  # in the backup and the database together, which is a few seconds' work


def why_not_now(backup: Backup) -> str:
    """A restore makes every move wait, so a running site gets only a quick one."""
    if not _is_of_this_version(backup):
        cause = "The backup is from another version, so the database must be rebuilt."
    elif backup.rows + MoveRow.objects.count() > MAX_LIVE_ROWS:
        cause = "A restore of this size would stop every game for more than a few seconds."
    else:
        return ""
    return f"{cause} Stop the server, restore, and start it again." if is_site_running() else ""


def _is_of_this_version(backup: Backup) -> bool:
    return backup.migrations == applied_migrations() and not has_pending_migrations()


def restore(backup: Backup) -> None:
    """Replace everything, or nothing. Both databases can roll back a change of tables too."""
    # SQLite changes a table only with these checks off, and turns them off only outside a
    # transaction. One check after loading is also much quicker than one for each row.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if _is_of_this_version(backup):
            _load(backup)
        else:
            _drop_tables()
            _migrate(list(dict(backup.migrations).items()))  # to the last of each app
            _load(backup)
            _migrate(MigrationExecutor(connection).loader.graph.leaf_nodes())
            call_command("migrate", verbosity=0)  # for the permissions of the newer models
        RestoredKey.objects.get_or_create(defaults={"key": backup.key})
        # A page drops a table that is older than the one it shows, and it may show any that was
        # lost. No table changes once a millisecond, so none has counted this far.
        Table.objects.update(revision=time.time_ns() // 1_000_000, leased_until=None)
        # A new machine has none of those files, and makes a backup of its own at once.
        NightlyBackup.objects.exclude(file__in=[f.name for f in folder().glob("*")]).delete()
        Seat.objects.filter(connected=True).update(connected=False)


def _drop_tables() -> None:
    """Drop the site's own tables. The database may hold others."""
    if is_from_a_later_version():  # whose models are unknown, so their tables go by name
        prefixes = tuple(f"{app.label}_" for app in apps.get_app_configs())
        own = {name for name in connection.introspection.table_names() if name.startswith(prefixes)}
        own |= {model._meta.db_table for model in apps.get_models()}
    else:
        own = {model._meta.db_table for model in models_at(applied_migrations()).values()}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for table in (*own, "django_migrations"):
        connection.cursor().execute(f'DROP TABLE IF EXISTS "{table}"{cascade}')


def _migrate(targets: list[tuple[str, str]]) -> None:
    def after_each(action: str, *details: Any) -> None:
        # PostgreSQL alters no table whose rows have yet to be checked. SQLite has checked them.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    MigrationExecutor(connection, after_each).migrate(targets)


def _load(backup: Backup) -> None:
    tables, operations = list(backup.tables.values()), connection.ops
    names = [model._meta.db_table for model in tables]
    # PostgreSQL rolls a sequence back only if this transaction has restarted it.
    operations.execute_sql_flush(operations.sql_flush(no_style(), names, reset_sequences=True))
    for batch in batches(backup):
        _insert(batch)
    connection.check_constraints()
    for statement in operations.sequence_reset_sql(no_style(), tables):
        connection.cursor().execute(statement)


def _insert(batch: Batch) -> None:
    """Insert rows as they are. Making a model of each would take most of the time."""
    db, (model, fields, rows) = connections["default"], batch
    for index, field in enumerate(fields):
        if isinstance(field, models.JSONField):
            for row in rows:
                row[index] = field.get_db_prep_save(row[index], db)
        elif isinstance(field, models.DateTimeField) and db.vendor == "sqlite":
            for row in rows:  # both are in UTC, but SQLite does not store that they are
                row[index] = row[index] and row[index].removesuffix("+00:00")
    columns, marks = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    with db.cursor() as cursor:
        statement = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'
        cursor.executemany(statement, rows)
