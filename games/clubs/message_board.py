"""A club's message board, which has the chat's limits and moderation."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.chat import services as chat
from games.common.errors import ActionError
from games.models import Member, Message

from .locking import locked_for

MAX_SHOWN = 10


def shown_messages(club_id: int) -> QuerySet[Message]:
    """Return those that nobody has removed, latest first."""
    messages = chat.messages_at(None, club_id).filter(hidden=False)
    return messages.select_related("member").order_by("-pk")


def post(actor: Member, text: str) -> None:
    assert actor.user is not None
    with locked_for(actor):
        chat.store_message(actor.user, text, member_id=actor.pk)


def remove(actor: Member, message: Message) -> None:
    """For its writer or an organiser. It is only hidden, so that it can still be reported on."""
    with locked_for(actor, organiser=message.member_id != actor.pk):
        chat.set_hidden(message, True)


def find(member: Member, message_id: int) -> Message:
    if message := shown_messages(member.club_id).filter(pk=message_id).first():
        return message
    raise ActionError(_("That message has been removed."))
