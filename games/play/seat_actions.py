"""Table actions that concern the seats: hosting, inviting, absences and votes."""

from django.core.exceptions import ValidationError

from accounts import moderation
from accounts.forms import NameField
from games.common.errors import ActionError
from games.common.forms import parse_int, parse_level
from games.common.lengths import parse_length
from games.models import Level
from games.tables import devices, hosting, invitations, latecomers, partners, seats, terms, votes
from games.tables.action_request import ActionRequest


def start(request: ActionRequest) -> None:
    hosting.start_game(
        request.table_id,
        request.player,
        parse_level(request.get("level"), Level.MEDIUM),
        request.get("randomness"),
    )


def computer(request: ActionRequest) -> None:
    level = parse_level(request.get("level"), Level.MEDIUM)
    hosting.add_computer(request.table_id, request.player, level, parse_int(request.get("empty")))


def game(request: ActionRequest) -> None:
    length, is_friendly = parse_length(request.get("length")), bool(request.get("friendly"))
    hosting.choose_game(request.table_id, request.player, length, is_friendly, request.get("seen"))


def companion(request: ActionRequest) -> None:
    name = ""
    if request.state.waiting.companions is None:
        try:
            name = NameField().clean(request.get("name"))
            moderation.check_name(request.player, name)
        except ValidationError as error:
            raise ActionError(error.messages[0]) from None
    devices.add_companion(request.table_id, request.player, name, request.get_int("who"))


def remove(request: ActionRequest) -> None:
    seat = request.get_int("seat")
    hosting.remove_player(request.table_id, request.player, seat, request.get(f"occupant{seat}"))


def partner(request: ActionRequest) -> None:
    seat = request.get_int("seat")
    partners.choose_partner(request.table_id, request.player, seat, request.get(f"occupant{seat}"))


def team_up(request: ActionRequest) -> None:
    partners.team_up(
        request.table_id,
        request.player,
        parse_level(request.get("level"), Level.MEDIUM),
        request.get("randomness"),
        is_together=request.get("sides") != "apart",
    )


def renew(request: ActionRequest) -> None:
    hosting.renew_link(request.table_id, request.player, request.get("code"))


def invite(request: ActionRequest) -> str:
    if request.get("user"):
        return invitations.invite_by_id(request.table_id, request.player, request.get_int("user"))
    return invitations.invite_by_name(request.table_id, request.player, request.get("name"))


def acknowledge_terms(request: ActionRequest) -> None:
    accepts = bool(request.get("accept"))
    terms.acknowledge(request.table_id, request.seat, request.get("terms"), accepts=accepts)


def back(request: ActionRequest) -> None:
    seats.come_back(request.table_id, request.seat)


def hand_over(request: ActionRequest) -> None:
    seats.hand_over(request.table_id, request.seat, request.get_int("seat"))


def approve(request: ActionRequest) -> None:
    target = request.state.seat(number := request.get_int("seat"))
    if target and target.level:
        latecomers.let_in(request.table_id, request.seat, number)
    else:
        seats.answer_claim(request.table_id, request.seat, number, approved=True)


def refuse(request: ActionRequest) -> None:
    seats.answer_claim(request.table_id, request.seat, request.get_int("seat"), approved=False)


def agree(request: ActionRequest) -> None:
    answer = request.get("answer")  # to someone else's proposal
    votes.agree(
        request.table_id, request.seat, answer or request.get("proposal"), is_answer=bool(answer)
    )


def play_on(request: ActionRequest) -> None:
    declined = request.get("decline") if request.data.getlist("decline") else None
    votes.play_on(request.table_id, request.seat, declined)
