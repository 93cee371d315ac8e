from typing import Any

from django.dispatch import receiver

from accounts import mail
from games.models import Seat, Status, Table
from games.tables import events


@receiver(events.turn_waiting)
def mail_turn(table: Table, seat: Seat, **kwargs: Any) -> None:
    _queue(table, seat, "turn_mail/turn.txt", is_summary=table.status == Status.BETWEEN_ROUNDS)


@receiver(events.turn_missed)
def mail_missed_turn(table: Table, seat: Seat, **kwargs: Any) -> None:
    if table.is_slow:
        _queue(table, seat, "turn_mail/missed_turn.txt", has_stand_in=seat.stand_in)


@receiver(events.asked_to_play_on)
def mail_play_on(table: Table, seat: Seat, **kwargs: Any) -> None:
    _queue(table, seat, "turn_mail/play_on.txt", until=table.paused_until)


def _queue(table: Table, seat: Seat, template: str, **context: object) -> None:
    if (user := seat.user) and user.email and user.wants_turn_mail:
        others = ", ".join(other.display_name for other in table.seating if other != seat)
        context |= {"table": table, "others": others}
        mail.queue(user.email, user.language, template, mail.stop_link_for(user), **context)
