"""The "your turn" mail of a turn-by-turn game: one a turn, to a player who is not there."""

from accounts import mail
from accounts.models import User
from games.models import Clock, Table

from . import clocks


def queue_turn_mail(table: Table) -> None:
    if table.clock < Clock.DAY or not table.deadline:
        return
    awaited = clocks.awaited_seats(table)
    for seat in table.people:
        if (seat in awaited) == seat.mailed:
            continue
        seat.mailed = seat in awaited
        seat.save(update_fields=["mailed"])
        # One who saw the turn come gets no mail about it, not on closing or reloading the page.
        if seat.mailed and seat.user and not seat.connected:
            _queue_mail(table, seat.user)


def _queue_mail(table: Table, user: User) -> None:
    if user.email and user.wants_turn_mail:
        others = ", ".join(s.name for s in table.seating if s.user_id != user.pk and s.name)
        link = mail.stop_link_for(user)
        mail.queue(
            user.email, user.language, "tables/turn_mail.txt", link, table=table, others=others
        )
