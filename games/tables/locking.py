"""The frame around every change to a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Status, Table

from . import clocks, reminders, sql
from .state import broadcast_state

work_scheduled = Signal()  # at


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """Lock a table; afterwards store it and show it to everyone. An exception undoes all."""
    with transaction.atomic():
        # SQLite ignores the row lock, but there every transaction locks the whole database.
        found = sql.select(Table, "id = %s", table_id, lock=True)
        if not found:  # a restored backup may be from before it was set
            raise ActionError(_("There is no such table any more."))
        table = found[0]
        before = vars(table).copy()
        if table.listed and table.status == Status.WAITING:
            broadcast.lobby_changed()
        yield table
        table.revision += 1
        clocks.reschedule(table)
        reminders.queue_turn_mail(table)
        sql.update(table, before)
        broadcast_state(table)
        if table.due_at:
            transaction.on_commit(lambda: work_scheduled.send(Table, at=table.due_at))
