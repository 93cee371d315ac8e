"""The transaction in which every change to a table is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Seat, Status, Table

from . import clocks, game_cache, reminders, sql
from .state import broadcast_state

work_scheduled = Signal()  # at: when the table's next background work is due


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """Lock a table for changes, then save and broadcast it. An exception rolls everything back.

    Seats are not saved here: call `seat.save()`.
    """
    with transaction.atomic():
        table = _load_for_update(table_id)
        before = vars(table).copy()
        if table.listed and table.status == Status.WAITING:
            broadcast.lobby_changed()
        yield table
        table.revision += 1
        clocks.reschedule(table)
        reminders.queue_turn_mail(table)
        sql.update(table, before)
        game_cache.store(table)
        broadcast_state(table)
        if table.due_at:
            transaction.on_commit(lambda: work_scheduled.send(Table, at=table.due_at))


def _load_for_update(table_id: int) -> Table:
    # SQLite ignores the row lock, but there every transaction locks the whole database.
    found = sql.select(Table, "id = %s", table_id, lock=True)
    if not found:  # a restored backup may be older than the table
        raise ActionError(_("There is no such table any more."))
    [table] = found
    table.seating = sql.select(Seat, "table_id = %s ORDER BY number", table_id)
    game_cache.restore(table)
    return table
