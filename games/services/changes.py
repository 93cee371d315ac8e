"""The frame around every change to a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from games.models import Status, Table

from . import broadcast, reminders, schedule

work_scheduled = Signal()  # at


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Lock a table; afterwards store it and show it to everyone. An exception undoes all."""
    with transaction.atomic():
        # SQLite ignores the row lock, but there every transaction locks the whole database.
        table = Table.objects.select_for_update().get(pk=table_id)
        if table.listed and table.status == Status.WAITING:
            broadcast.lobby()
        yield table
        table.revision += 1
        schedule.settle(table)
        reminders.remind(table)
        table.save()
        broadcast.table(table)
        if table.due_at:
            transaction.on_commit(lambda: work_scheduled.send(Table, at=table.due_at))
