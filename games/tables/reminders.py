"""The "your turn" mail of a turn-by-turn game: one a turn, to a player who is not there."""

from accounts import mail
from games.models import Clock, Table

from . import clocks


def queue_turn_mail(table: Table) -> None:
    if table.clock < Clock.DAY or not table.deadline:
        return
    awaited = clocks.awaited_seats(table)
    for seat in table.people:
        mailed = seat in awaited and (seat.mailed or not seat.connected)
        if mailed == seat.mailed:
            continue
        seat.mailed = mailed
        seat.save(update_fields=["mailed"])
        if mailed and (user := seat.user) and user.email and user.wants_turn_mail:
            others = ", ".join(
                other.name for other in table.seating if other != seat and other.name
            )
            link = mail.stop_link_for(user)
            mail.queue(
                user.email, user.language, "tables/turn_mail.txt", link, table=table, others=others
            )
