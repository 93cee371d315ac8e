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
    who = request.get("seat") or _written_about(request)
    accused_id = _other_user_id(request, who)
    reports.file_report(request.table_id, request.player, accused_id, request.get(f"why{who}"))
    return _("Thank you. The moderators will look at it.")


def _written_about(request: ActionRequest) -> str:
    """Enter presses no button, so the one field that is filled in says who is meant."""
    filled = [who for who in _people(request) if request.get(f"why{who}")]
    if len(filled) != 1:
        raise ActionError(_("Press Report under the player that it is about."))
    return filled[0]


def _other_user_id(request: ActionRequest, who: str) -> int:
    user_id = _people(request).get(who, request.player.pk)
    if user_id == request.player.pk:
        raise ActionError(_("Nobody else is in that seat."))
    return user_id


def _people(request: ActionRequest) -> dict[str, int]:
    """Return those who sit or have written here, by seat number and by "u" and their id."""
    ids = {str(seat.number): seat.user_id for seat in request.state.seats if seat.user_id}
    authors = chat_authors(request.table_id).values_list("pk", flat=True)
    return ids | {f"u{user_id}": user_id for user_id in (*ids.values(), *authors)}
