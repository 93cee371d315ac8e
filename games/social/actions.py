"""What a player can do about another person at the table."""

from django.utils.translation import gettext as _

from accounts.models import Bond
from games.chat.services import chat_authors
from games.common.errors import ActionError
from games.tables.action_request import ActionRequest

from . import friends, reports


def relate(request: ActionRequest) -> None:
    """`relation` is "mute u17 on", say: the kind, the other person, and whether it is wanted."""
    kind, who, wanted = [*request.get("relation").split(" "), "", ""][:3]
    other_id = _other_user_id(request, who)
    if kind not in Bond.values:
        raise ActionError(_("That message could not be understood."))
    friends.set_relation_at_table(
        request.table_id, request.player, other_id, Bond(kind), wanted == "on"
    )


def report(request: ActionRequest) -> str:
    who = request.get("seat")
    accused_id = _other_user_id(request, who)
    reports.file_report(request.table_id, request.player, accused_id, request.get(f"why{who}"))
    return _("Thank you. The moderators will look at it.")


def _other_user_id(request: ActionRequest, who: str) -> int:
    """`who` is a seat's number, or "u" and the id of someone who sits or has written here."""
    ids = {str(seat.number): seat.user_id for seat in request.state.seats if seat.user_id}
    authors = chat_authors(request.table_id).values_list("pk", flat=True)
    ids |= {f"u{user_id}": user_id for user_id in (*ids.values(), *authors)}
    if ids.get(who, request.player.pk) == request.player.pk:
        raise ActionError(_("Nobody else is in that seat."))
    return ids[who]
