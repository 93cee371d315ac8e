"""What a player can do about another person at the table."""

from django.utils.translation import gettext as _

from accounts.models import Bond
from games.common.errors import ActionError
from games.tables.action_request import ActionRequest

from . import friends, reports


def relate(tap: ActionRequest) -> None:
    """`relation` is "mute 2 on", say: the kind, the other's seat, and whether it is wanted."""
    kind, seat, wanted = [*tap.field("relation").split(" "), "", ""][:3]
    other = tap.person_in(seat)
    if kind not in Bond.values:
        raise ActionError(_("That message could not be understood."))
    friends.set_relation_at_table(
        tap.table_id, tap.seated_player, other.user_id or 0, Bond(kind), wanted == "on"
    )


def report(tap: ActionRequest) -> str:
    other = tap.other_person
    reports.file_report(
        tap.table_id, tap.seated_player, other.user_id or 0, tap.field(f"why{other.number}")
    )
    return _("Thank you. The moderators will look at it.")
