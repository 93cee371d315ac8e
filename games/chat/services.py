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
    store_message(user, text, phrase, table_id=table_id)
    broadcast.chat_changed(table_id)


def store_message(user: User, text: str, phrase: str = "", **where: int) -> None:
    """Store a line, within the chat's limits. `where` has a `table_id` or a `member_id`."""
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
    Message.objects.create(user=user, text=text, phrase=phrase, **where)


def set_hidden(message: Message, hidden: bool) -> None:
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    _redraw(Message.objects.filter(pk=message.pk))


def redraw_lines_of(user: User) -> None:
    """Open chats are drawn anew once the change to this user has been committed."""
    _redraw(user.messages.all())


def _redraw(messages: QuerySet[Message]) -> None:
    for table_id, club_id in set(messages.values_list("table", "member__club")):
        if table_id:
            broadcast.chat_changed(table_id)
        else:
            broadcast.club_changed(club_id)


def messages_at(table_id: int | None, club_id: int | None) -> QuerySet[Message]:
    """Return the lines at a table, or else those on a club's message board."""
    where = {"table": table_id} if table_id else {"member__club": club_id or 0}
    return Message.objects.filter(**where)


def transcript(messages: Iterable[Message]) -> str:
    return "".join(f"{timezone.localtime(m.sent_at):%H:%M} {m.user}: {m}\n" for m in messages)


def chat_authors(table_id: int) -> QuerySet[User]:
    """Everyone who has written at a table, whether or not they still sit there."""
    return User.objects.filter(
        pk__in=Message.objects.filter(table=table_id).values("user")
    ).order_by("pk")
