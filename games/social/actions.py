"""What a player can do about another person at the table."""

from django.utils.translation import gettext as _

from accounts.models import Bond
from games.common.errors import ActionError
from games.common.forms import parse_int
from games.tables.action_request import ActionRequest

from . import friends, reports


def relate(request: ActionRequest) -> None:
    """`relation` is "mute 2 on", say: the kind, the other's seat, and whether it is wanted."""
    kind, seat, wanted = [*request.get("relation").split(" "), "", ""][:3]
    other_id = _other_user_id(request, parse_int(seat))
    if kind not in Bond.values:
        raise ActionError(_("That message could not be understood."))
    friends.set_relation_at_table(
        request.table_id, request.player, other_id, Bond(kind), wanted == "on"
    )


def report(request: ActionRequest) -> str:
    seat = request.get_int("seat")
    accused_id = _other_user_id(request, seat)
    reports.file_report(request.table_id, request.player, accused_id, request.get(f"why{seat}"))
    return _("Thank you. The moderators will look at it.")


def _other_user_id(request: ActionRequest, number: int | None) -> int:
    for seat in request.state.seats:
        if seat.user_id and seat.number == number != request.seat:
            return seat.user_id
    raise ActionError(_("No other person has that seat."))
