"""Table chat, and what a player can do about someone at the table."""

from collections.abc import Iterable

from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, mail, relations
from accounts.models import Bond, User
from games.models import Message, Report, Status, Table
from games.models.chat import LONGEST_MESSAGE, PHRASES

from . import broadcast, hosting
from .refusals import Refused

LONGEST_NOTE = 2000
LINES_IN_A_REPORT = 30


def plain(text: str) -> str:
    """One line, with nothing in it that turns text around or that a database refuses."""
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def say(table_id: int, user: User, text: str, phrase: str = "") -> None:
    text, phrase = ("", phrase) if phrase in PHRASES else (plain(text), "")
    if user.is_muted:
        raise Refused(_("A moderator has muted you for a while."))
    if not (text or phrase):
        raise Refused(_("Write something first."))
    if len(text) > LONGEST_MESSAGE:
        raise Refused(
            _("A message can have at most %(most)d characters.") % {"most": LONGEST_MESSAGE}
        )
    limits.CHAT.spend(user.pk)
    Message.objects.create(table_id=table_id, user=user, text=text, phrase=phrase)
    broadcast.chat(table_id)


def set_hidden(message: Message, hidden: bool) -> None:
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    broadcast.chat(message.table_id)


def relate(table_id: int, user: User, other_id: int, kind: Bond, wanted: bool) -> None:
    relations.relate(user, other_id, kind, wanted)
    hosted = Table.objects.filter(pk=table_id, host=user, status=Status.WAITING).first()
    if kind == Bond.BLOCK and wanted and hosted and (seat := hosted.seat_of(other_id)):
        hosting.remove(table_id, user, seat.number)
    broadcast.send(broadcast.user_group(user.pk), "chat.changed")


def transcript(messages: Iterable[Message]) -> str:
    return "".join(f"{timezone.localtime(m.sent_at):%H:%M} {m.user}: {m}\n" for m in messages)


@transaction.atomic
def report(table_id: int, sender: User, accused_id: int, text: str) -> None:
    limits.REPORTS.spend(sender.pk)
    latest = Message.objects.filter(table=table_id).order_by("-pk")[:LINES_IN_A_REPORT]
    filed = Report.objects.create(
        chat=transcript(reversed(latest)),
        table_id=table_id,
        sender=sender,
        accused_id=accused_id,
        text=plain(text)[:LONGEST_NOTE],
    )
    right = Permission.objects.get(content_type__app_label="games", codename="change_report")
    entitled = Q(is_superuser=True) | Q(groups__permissions=right) | Q(user_permissions=right)
    for moderator in User.objects.filter(entitled, is_staff=True).exclude(email="").distinct():
        mail.queue(moderator.email, moderator.language, "report", report=filed)
