"""When a player who is not looking should hear from a table. How is up to those who listen."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from games.models import Table

from . import clocks, events

ASKING_INTERVAL = timedelta(hours=1)


def forget_turn(table: Table) -> None:
    """Let a new turn, or a round's summary, bring a reminder of its own."""
    for seat in table.people:
        if seat.reminded:
            seat.reminded = False
            seat.save(update_fields=["reminded"])


def remind_of_turn(table: Table) -> None:
    """In a slow game, remind each awaited player once: at once if they are away, or else soon.

    An open page proves nothing, as it may lie in the background or have lost its connection.
    """
    if not (table.is_slow and table.deadline):
        return
    is_overdue = timezone.now() - table.moved_at >= clocks.REMINDER_DELAY
    for seat in clocks.awaited_seats(table):
        was_away = not clocks.is_at_page(seat) and seat.seen_at <= table.moved_at
        if not seat.reminded and (was_away or is_overdue):
            seat.reminded = True
            seat.save(update_fields=["reminded"])
            events.announce(events.turn_waiting, table, seat=seat)


def ask_to_play_on(table: Table) -> None:
    """Tell those who are away that someone would like to end the pause, once an hour at most."""
    for seat in table.players:
        if not (seat.agrees or clocks.is_at_page(seat)) and cache.add(
            f"play-on:{table.code}:{seat.number}", True, ASKING_INTERVAL.total_seconds()
        ):
            events.announce(events.asked_to_play_on, table, seat=seat)
