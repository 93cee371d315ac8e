"""Leaving a seat, coming back to it, and what the others may do about an absence."""

from django.utils.translation import gettext as _

from accounts.guests import rename
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError, StaleVersionError
from games.models import Seat, Status, Table
from games.models.seat import SeatStatus

from . import invitations, offers, presence, results, votes
from .access import require_seat
from .kinds import kind_of
from .locking import locked_table
from .state import build_state


def leave(table_id: int, player: User | None, *, expects_waiting: bool = False) -> Table:
    """`expects_waiting` is for a page that was shown before the deal, and so gave no warning."""
    with locked_table(table_id) as table:
        _player, number = require_seat(table, player)
        if expects_waiting and table.is_running and table.rated:
            raise ActionError(_("The game has just started. To resign, use the menu."))
        state = build_state(table)
        if not offers.why_not_leave(state, state.seats[number - 1]):  # leaving again is no error
            give_up(table, table.seating[number - 1])
    return table


def give_up(table: Table, seat: Seat) -> None:
    """Before the deal this empties the seat. In a rated game it is resigning."""
    if table.status == Status.FINISHED or seat.state in (SeatStatus.LEFT, SeatStatus.RESIGNED):
        return
    kind = kind_of(table)
    if table.status == Status.WAITING and not kind.has_fixed_seats:
        vacate(table, seat)
    elif table.rated:
        results.resign(table, seat)
    else:
        seat.change_state(SeatStatus.LEFT)
        seat.save()
    staying = [s for s in table.people if s.state in (SeatStatus.PLAYING, SeatStatus.ABSENT)]
    if not staying:
        results.end_game(table, kind.outcome_when_all_leave(table))
    elif kind.has_host and table.host_id not in [person.user_id for person in staying]:
        table.host_id = staying[0].user_id
    votes.count_votes(table)


def vacate(table: Table, seat: Seat) -> None:
    for companion in table.companions_of(seat):
        vacate(table, companion)
    seat.change_state(SeatStatus.EMPTY)
    presence.end_call(seat)
    if seat.user_id:
        if heir_id := next((other.user_id for other in table.people if other != seat), None):
            invitations.pass_on_rematch(table, seat.user_id, heir_id)
        invitations.withdraw(table, sender=seat.user_id)
    empty = Seat(pk=seat.pk, table=table, number=seat.number)
    empty.save()
    table.seating[seat.number - 1] = empty


def come_back(table_id: int, number: int) -> None:
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_take_back(state, state.seats[number - 1]))
        presence.mark_present(table.seating[number - 1])


def hand_over(table_id: int, by: int, number: int) -> None:
    """Let a computer play for an absent person. With no `number`, for the awaited one."""
    with locked_table(table_id) as table:
        state = build_state(table)
        awaited = (seat for seat in state.seats if seat.is_awaited and seat.number != by)
        target = state.seat(number) if number else next(awaited, None)
        offers.require(offers.why_not_hand_over(state, state.seats[by - 1], target))
        assert target is not None
        presence.mark_present(table.seating[by - 1])
        seat = table.seating[target.number - 1]
        seat.change_state(SeatStatus.ABSENT)
        seat.save()
        votes.count_votes(table)


def claim(table_id: int, claimant: User, number: int) -> None:
    """Ask the players for a seat: an absent guest's, or as a latecomer a computer's.

    A latecomer is also counted in for the next game, in case the answer is no.
    """
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_claim(state, claimant.pk, state.seat(number)))
        withdraw_claims(table, claimant.pk)
        seat = table.seating[number - 1]
        seat.claimant = claimant
        seat.save()
        if seat.level and claimant.pk not in table.latecomers:
            table.latecomers = [*table.latecomers, claimant.pk]


def withdraw_claims(table: Table, claimant_id: int) -> None:
    table.latecomers = [user_id for user_id in table.latecomers if user_id != claimant_id]
    for seat in table.seating:
        if seat.claimant_id == claimant_id:
            seat.claimant = None
            seat.save()


def answer_claim(table_id: int, by: int, number: int, approved: bool) -> None:
    with locked_table(table_id) as table:
        state = build_state(table)
        own, target = state.seats[by - 1], state.seat(number)
        offers.require(offers.why_not_answer_claim(state, own, target, approved))
        seat = table.seating[number - 1]
        if approved and seat.level:
            raise StaleVersionError  # `latecomers.let_in` is for a computer's seat
        if approved and seat.claimant and not table.seat_of(seat.claimant_id):
            broadcast.access_changed(seat.user_id or 0)
            table.host_id = seat.claimant_id if table.host_id == seat.user_id else table.host_id
            seat.give_to(seat.claimant)
            presence.update_seat(seat)
            table.gives_awards &= table.status == Status.WAITING  # no card has been seen yet
            broadcast.send(broadcast.table_group(table.pk), "seat.claimed", name=seat.name)
        seat.claimant = None
        seat.save()
    if approved and seat.user and not seat.user.name:  # afterwards, as it locks their tables
        rename(seat.user, seat.name)
