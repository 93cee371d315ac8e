"""The clock, and when a table next has something to do by itself."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import rummy
from games.models import Clock, Kind, Seat, Source, Status, Table
from games.rummy.legal import calls

CALL_PAUSE = timedelta(seconds=4)
MOVE_PAUSE = timedelta(seconds=1.1)  # long enough to follow a card across the table
DEAL_PAUSE = timedelta(seconds=2)
LESSON_PAUSE = timedelta(seconds=3)  # long enough to read a line
PRESENCE_GRACE = timedelta(seconds=20)  # covers a reload, and a page without scripts


def reschedule(table: Table) -> None:
    """Start or stop the clock, and set `due_at`."""
    if not (table.clock and len(table.people) > 1 and awaited_seats(table)) or is_unattended(table):
        table.deadline = None
    elif table.deadline is None:
        table.deadline = (table.calls_until or timezone.now()) + timedelta(seconds=table.clock)
    table.due_at = _next_due(table)


def is_unattended(table: Table) -> bool:
    """Whether nobody is there, so that the clock and the stand-ins stop."""
    if table.clock >= Clock.DAY:
        return not table.players
    cutoff = timezone.now() - PRESENCE_GRACE
    return not any(seat.connected or seat.seen_at > cutoff for seat in table.players)


def must_act(table: Table, seat: Seat) -> bool:
    """Whether the game goes on only when this seat has moved, or is ready for the next round."""
    if table.status == Status.BETWEEN_ROUNDS:
        return not seat.ready
    return table.status == Status.PLAYING and seat.number == table.game.turn


def awaited_seats(table: Table) -> list[Seat]:
    """The people whom the game is waiting for."""
    return [] if table.paused else [seat for seat in table.players if must_act(table, seat)]


def has_timed_out(table: Table) -> bool:
    return bool(table.deadline and table.deadline <= timezone.now()) and not is_unattended(table)


def may_deal(table: Table) -> bool:
    if table.status == Status.WAITING:
        return table.starts_when_full and not any(seat.is_empty for seat in table.seating)
    if table.status != Status.BETWEEN_ROUNDS or table.paused or not table.players:
        return False
    return has_timed_out(table) or not awaited_seats(table)


def rummy_callers(table: Table) -> list[Seat]:
    """The seats that could call Rummy now, clockwise from the thrower."""
    game = table.game
    if not (game.rules.rummy_call and game.thrower):
        return []
    clockwise = table.seating[game.thrower :] + table.seating[: game.thrower - 1]
    return [seat for seat in clockwise if calls(rummy.seat_view(game, seat.number))]


def computers_to_ask(table: Table) -> list[tuple[Seat, Source]]:
    """The seats that a computer should try to move for: Rummy callers, then the seat on turn."""
    if table.status != Status.PLAYING or table.paused:
        return []
    on_turn = table.seating[table.game.turn - 1]
    seats = [*(seat for seat in rummy_callers(table) if seat != on_turn), on_turn]
    asked = [
        (s, Source.COMPUTER) for s in seats if s.level or (s.stand_in and not is_unattended(table))
    ]
    return [*asked, (on_turn, Source.CLOCK)] if has_timed_out(table) else asked


def _next_due(table: Table) -> datetime | None:
    if table.daily_id and not table.is_sealed:
        return None
    if table.status == Status.PLAYING and table.calls_until:
        return table.calls_until
    if may_deal(table):
        return table.moved_at + DEAL_PAUSE
    if computers_to_ask(table):
        pause = MOVE_PAUSE if table.game.history else DEAL_PAUSE
        pause = LESSON_PAUSE if table.kind == Kind.LESSON else pause
        return table.moved_at + pause * float(settings.BOT_PAUSE)
    return table.deadline
