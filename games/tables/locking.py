"""The transaction in which every change to a table is made."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Status, Table

from . import clocks, events, reminders
from .state import broadcast_state

work_scheduled = Signal()  # at: when the table's next background work is due


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """Lock a table for changes, then save and broadcast it. An exception rolls everything back.

    Seats are not saved here: call `seat.save()`.
    """
    with transaction.atomic():
        # 1. Lock the table, note how it is, and let the caller change it.
        table = _load_for_update(table_id)
        before = vars(table) | {"unwelcome": [*table.unwelcome]}
        room_before = _room(table)
        yield table

        # 2. Work out what follows from the change.
        if before["status"] == Status.WAITING:
            _replace_absent_host(table)
            if _room(table) != room_before:
                _refresh_invitations(table)
            events.announce(events.waiting_room_changed, table, was_listed=before["listed"])
        has_ended = table.status == Status.FINISHED != before["status"]
        if before["status"] == Status.WAITING or has_ended:
            _refresh_rematch_offer(table)
        clocks.reschedule(table)
        is_new_turn = (table.deadline, table.status) != (before["deadline"], before["status"])
        reminders.note_awaited(table, is_new_turn=is_new_turn)

        # 3. Save it. After the commit its pages get it, and the ticker is woken if need be.
        table.revision += 1
        _save_changes(table, before)
        broadcast_state(table)
        reminders.remind_of_turn(table)  # after the broadcast, which then waits for no listener
        if table.due_at and (table.due_at != before["due_at"] or before["leased_until"]):
            transaction.on_commit(lambda: work_scheduled.send(Table, at=table.due_at))


def refresh_pages(table_id: int) -> None:
    """Broadcast a table again, when something that it shows has changed outside it."""
    with suppress(ActionError), locked_table(table_id):  # it may have been deleted since
        pass


def _replace_absent_host(table: Table) -> None:
    host = table.seat_of(table.host_id)
    if table.listed and host and clocks.is_away_for(host, clocks.HOST_TIMEOUT):
        table.host_id = next(filter(clocks.is_at_page, table.people), host).user_id


def _refresh_rematch_offer(table: Table) -> None:
    """The finished table shows who may join. It is locked afterwards, as others lock it first."""
    for table_id in Table.objects.filter(rematch=table).values_list("pk", flat=True):
        transaction.on_commit(partial(refresh_pages, table_id))


def _room(table: Table) -> int:
    return sum(seat.is_empty for seat in table.seating)


def _refresh_invitations(table: Table) -> None:
    """An invitation is shown only while its recipient can sit down."""
    for user_id in table.invitations.filter(declined=False).values_list("recipient", flat=True):
        broadcast.notifications_changed(user_id)


def _load_for_update(table_id: int) -> Table:
    # SQLite ignores the row lock, but there every transaction locks the whole database.
    try:
        return Table.objects.select_for_update().get(pk=table_id)
    except Table.DoesNotExist:  # a restored backup may be older than the table
        raise ActionError(_("There is no such table any more.")) from None


def _save_changes(table: Table, before: dict[str, Any]) -> None:
    """Write only the fields that have changed, or every move would rewrite all the indexes."""
    names = (field.attname for field in table._meta.fields)
    table.save(update_fields=[name for name in names if getattr(table, name) != before[name]])
