"""Mail to a player for whom a game waits, or for whom the computer has played a turn."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from accounts import mail
from games.models import Seat, Status, Table

from . import clocks


def forget_turn(table: Table) -> None:
    """Let a new turn, or a round's summary, bring a mail of its own."""
    for seat in table.people:
        if seat.mailed:
            seat.mailed = False
            seat.save(update_fields=["mailed"])


def queue_turn_mail(table: Table) -> None:
    """In a slow game, mail each awaited player once: at once if they are away, or else soon.

    An open page proves nothing, as it may lie in the background or have lost its connection.
    """
    if not (table.is_slow and table.deadline):
        return
    is_overdue = timezone.now() - table.moved_at >= clocks.REMINDER_DELAY
    for seat in clocks.awaited_seats(table):
        was_away = not clocks.is_at_page(seat) and seat.seen_at <= table.moved_at
        if not seat.mailed and (was_away or is_overdue):
            seat.mailed = True
            seat.save(update_fields=["mailed"])
            _queue(table, seat, "turn_mail", is_summary=table.status == Status.BETWEEN_ROUNDS)


def queue_missed_turn_mail(table: Table, seat: Seat) -> None:
    if table.is_slow:
        _queue(table, seat, "missed_turn_mail", has_stand_in=seat.stand_in)


def queue_play_on_mail(table: Table) -> None:
    """Tell those who are away that someone would like to end the pause, once an hour at most."""
    for seat in table.players:
        if not (seat.agrees or clocks.is_at_page(seat)) and cache.add(
            f"play-on:{table.code}:{seat.number}", True, timedelta(hours=1).total_seconds()
        ):
            _queue(table, seat, "play_on_mail", until=table.paused_until)


def _queue(table: Table, seat: Seat, name: str, **context: object) -> None:
    if (user := seat.user) and user.email and user.wants_turn_mail:
        others = ", ".join(other.display_name for other in table.seating if other != seat)
        context |= {"table": table, "others": others}
        link = mail.stop_link_for(user)
        mail.queue(user.email, user.language, f"tables/{name}.txt", link, **context)
