"""When the table next has something to do by itself."""

from datetime import datetime, timedelta

from django.conf import settings

from games import rummy
from games.models import Seat, Status, Table
from games.rummy.legal import calls

CALL_PAUSE = timedelta(seconds=4)
MOVE_PAUSE = timedelta(seconds=1.1)  # long enough to follow a card across the table
DEAL_PAUSE = timedelta(seconds=2)


def next_due(table: Table) -> datetime | None:
    if table.status != Status.PLAYING:
        return None
    if table.calls_until:
        return table.calls_until
    if computers_to_ask(table):
        pause = MOVE_PAUSE if table.game.history else DEAL_PAUSE
        return table.moved_at + pause * float(settings.BOT_PAUSE)
    return None


def callers(table: Table) -> list[Seat]:
    """The seats that could call Rummy now, clockwise from the thrower."""
    game = table.game
    if not (game.rules.rummy_call and game.thrower):
        return []
    clockwise = table.seating[game.thrower :] + table.seating[: game.thrower - 1]
    return [seat for seat in clockwise if calls(rummy.seat_view(game, seat.number))]


def computers_to_ask(table: Table) -> list[Seat]:
    """Those that may call, and last the one on turn. The first that has a move makes it."""
    on_turn = table.seating[table.game.turn - 1]
    seats = [*(seat for seat in callers(table) if seat != on_turn), on_turn]
    return [seat for seat in seats if seat.level]
