from typing import Any

from django.dispatch import receiver

from accounts import mail
from accounts.models import User
from games.models import Table
from games.push import notices
from games.push.outbox import not_pushed

TEMPLATES = {
    notices.TURN: "turn_mail/turn.txt",
    notices.MISSED_TURN: "turn_mail/missed_turn.txt",
    notices.PLAY_ON: "turn_mail/play_on.txt",
}


@receiver(not_pushed)
def mail_instead(
    kind: notices.NoticeKind, table: Table | None, user_id: int, **kwargs: Any
) -> None:
    if kind not in TEMPLATES or table is None or (kind is notices.TURN and not table.is_slow):
        return
    seat, users = table.seat_of(user_id), User.objects.exclude(email="")
    if seat and (user := users.filter(pk=user_id, wants_turn_mail=True).first()):
        others = ", ".join(other.display_name for other in table.seating if other != seat)
        context = {"table": table, "seat": seat, "others": others}
        mail.queue(user.email, user.language, TEMPLATES[kind], mail.stop_link_for(user), **context)
