"""When a player who is not looking should hear from a table. How is up to those who listen."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from games.common import broadcast
from games.models import Seat, Status, Table
from games.models.table import Proposal

from . import clocks, events

ASKING_INTERVAL = timedelta(hours=1)


def note_awaited(table: Table, *, is_new_turn: bool) -> None:
    """Store whose turn it is in a slow game, and let each turn bring a reminder of its own."""
    awaited = _seats_to_remind(table)
    for seat in table.people:
        if seat.reminded and (is_new_turn or seat not in awaited):
            seat.reminded = False
            seat.save(update_fields=["reminded"])
        if seat.is_awaited != (table.is_slow and seat in awaited):
            seat.is_awaited = not seat.is_awaited
            seat.save(update_fields=["is_awaited"])
            broadcast.notifications_changed(seat.user_id or 0)  # their pages count such turns


def remind_of_turn(table: Table) -> None:
    """Remind each awaited player once, as soon as they are not looking.

    In a slow game, one who has been at the page gets five minutes to move. They are then reminded
    even if it still seems to be on their screen, as nobody may be in front of that.
    """
    is_overdue = timezone.now() - table.moved_at >= clocks.REMINDER_DELAY
    for seat in _seats_to_remind(table):
        is_due = not clocks.is_looking(seat)
        if table.is_slow:
            is_due = (is_due and seat.seen_at <= table.moved_at) or is_overdue
        if is_due and not seat.reminded:
            seat.reminded = True
            seat.save(update_fields=["reminded"])
            events.announce(events.turn_waiting, table, seat=seat)


def _seats_to_remind(table: Table) -> list[Seat]:
    """Return those for whom other people wait. A slow game goes on from a summary by itself."""
    is_slow_summary = table.is_slow and table.status == Status.BETWEEN_ROUNDS
    is_alone = sum(seat.is_person for seat in table.seating) < 2
    return [] if is_alone or is_slow_summary else clocks.awaited_seats(table)


def ask_to_answer(table: Table) -> None:
    """Tell those who are away of the proposal that stands, once an hour at most."""
    event = events.asked_to_play_on if table.proposal == Proposal.PLAY_ON else events.asked_to_agree
    for seat in table.players:
        if not (seat.agrees or clocks.is_at_page(seat)) and cache.add(
            f"{table.proposal}:{table.code}:{seat.number}", True, ASKING_INTERVAL.total_seconds()
        ):
            events.announce(event, table, seat=seat)
