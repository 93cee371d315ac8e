"""Actions at a table that concern the people rather than the cards."""

from django.utils.translation import gettext as _

from accounts.models import Bond
from games.services import agreements, chat, hosting, invitations, seats
from games.services.refusals import Refused

from .taps import Tap


def start(tap: Tap) -> None:
    hosting.start(tap.table_id, tap.seated_player, tap.level, tap.field("randomness"))


def computer(tap: Tap) -> None:
    hosting.add_computer(tap.table_id, tap.seated_player, tap.level)


def remove(tap: Tap) -> None:
    hosting.remove(tap.table_id, tap.seated_player, tap.number("seat"))


def renew(tap: Tap) -> None:
    hosting.renew_link(tap.table_id, tap.seated_player)


def invite(tap: Tap) -> str:
    if tap.field("user"):
        return invitations.invite_acquaintance(tap.table_id, tap.seated_player, tap.number("user"))
    return invitations.invite_by_name(tap.table_id, tap.seated_player, tap.field("name"))


def back(tap: Tap) -> None:
    seats.come_back(tap.table_id, tap.seat)


def hand_over(tap: Tap) -> None:
    seats.hand_over(tap.table_id, tap.seat, tap.number("seat"))


def approve(tap: Tap) -> None:
    seats.judge_claim(tap.table_id, tap.seat, tap.number("seat"), approved=True)


def refuse(tap: Tap) -> None:
    seats.judge_claim(tap.table_id, tap.seat, tap.number("seat"), approved=False)


def agree(tap: Tap) -> None:
    agreements.agree(tap.table_id, tap.seat, tap.field("proposal"))


def play_on(tap: Tap) -> None:
    agreements.play_on(tap.table_id, tap.seat)


def say(tap: Tap) -> None:
    chat.say(tap.table_id, tap.seated_player, tap.field("text"), tap.field("phrase"))


def relate(tap: Tap) -> None:
    """`relation` is "mute 2 on", say: the kind, the other's seat, and whether it is wanted."""
    kind, seat, wanted = [*tap.field("relation").split(" "), "", ""][:3]
    other = tap.person_in(seat)
    if kind not in Bond.values:
        raise Refused(_("That message could not be understood."))
    chat.relate(tap.table_id, tap.seated_player, other.user_id or 0, Bond(kind), wanted == "on")


def report(tap: Tap) -> str:
    other = tap.other_person
    chat.report(
        tap.table_id, tap.seated_player, other.user_id or 0, tap.field(f"why{other.number}")
    )
    return _("Thank you. The moderators will look at it.")
