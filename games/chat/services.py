"""Sending and hiding chat messages."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.common.forms import clean_line
from games.models import Message
from games.models.chat import MAX_MESSAGE_LENGTH, PHRASES


def send_message(table_id: int, user: User, text: str, phrase: str = "") -> None:
    text, phrase = ("", phrase) if phrase in PHRASES else (clean_line(text), "")
    if user.is_muted:
        raise ActionError(_("A moderator has muted you for a while."))
    if not (text or phrase):
        raise ActionError(_("Write something first."))
    if len(text) > MAX_MESSAGE_LENGTH:
        raise ActionError(
            _("A message can have at most %(most)d characters.") % {"most": MAX_MESSAGE_LENGTH}
        )
    limits.CHAT.hit(user.pk)
    Message.objects.create(table_id=table_id, user=user, text=text, phrase=phrase)
    broadcast.chat_changed(table_id)


def set_hidden(message: Message, hidden: bool) -> None:
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    broadcast.chat_changed(message.table_id)


def redraw_lines_of(user: User) -> None:
    """Open chats are drawn anew once the change to this user has been committed."""
    for table_id in set(user.messages.values_list("table", flat=True)):
        broadcast.chat_changed(table_id)


def transcript(messages: Iterable[Message]) -> str:
    return "".join(f"{timezone.localtime(m.sent_at):%H:%M} {m.user}: {m}\n" for m in messages)


def chat_authors(table_id: int) -> QuerySet[User]:
    """Everyone who has written at a table, whether or not they still sit there."""
    return User.objects.filter(
        pk__in=Message.objects.filter(table=table_id).values("user")
    ).order_by("pk")
