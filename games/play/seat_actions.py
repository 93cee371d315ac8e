"""Table actions that concern the seats: hosting, inviting, absences and votes."""

from games.common.forms import parse_int, parse_level
from games.models import Level
from games.tables import hosting, invitations, seats, terms, votes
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


def remove(request: ActionRequest) -> None:
    seat = request.get_int("seat")
    hosting.remove_player(request.table_id, request.player, seat, request.get(f"occupant{seat}"))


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
    seats.answer_claim(request.table_id, request.seat, request.get_int("seat"), approved=True)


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
