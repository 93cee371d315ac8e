"""Actions at a table that concern the people rather than the cards."""

from games.tables import hosting, invitations, seats, votes
from games.tables.action_request import ActionRequest


def start(tap: ActionRequest) -> None:
    hosting.start_game(tap.table_id, tap.seated_player, tap.level, tap.field("randomness"))


def computer(tap: ActionRequest) -> None:
    hosting.add_computer(tap.table_id, tap.seated_player, tap.level)


def remove(tap: ActionRequest) -> None:
    hosting.remove_player(tap.table_id, tap.seated_player, tap.number("seat"))


def renew(tap: ActionRequest) -> None:
    hosting.renew_link(tap.table_id, tap.seated_player)


def invite(tap: ActionRequest) -> str:
    if tap.field("user"):
        return invitations.invite_by_id(tap.table_id, tap.seated_player, tap.number("user"))
    return invitations.invite_by_name(tap.table_id, tap.seated_player, tap.field("name"))


def back(tap: ActionRequest) -> None:
    seats.come_back(tap.table_id, tap.seat)


def hand_over(tap: ActionRequest) -> None:
    seats.hand_over(tap.table_id, tap.seat, tap.number("seat"))


def approve(tap: ActionRequest) -> None:
    seats.answer_claim(tap.table_id, tap.seat, tap.number("seat"), approved=True)


def refuse(tap: ActionRequest) -> None:
    seats.answer_claim(tap.table_id, tap.seat, tap.number("seat"), approved=False)


def agree(tap: ActionRequest) -> None:
    votes.agree(tap.table_id, tap.seat, tap.field("proposal"))


def play_on(tap: ActionRequest) -> None:
    votes.play_on(tap.table_id, tap.seat)
