"""Leaving a seat, coming back to it, and what the others may do about an absence."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Outcome, Seat, Status, Table
from games.models.tokens import new_code

from . import clocks, presence, results, votes
from .access import require_seat
from .locking import locked_table

AWAY_TIMEOUT = timedelta(minutes=2)
IDLE_TIMEOUT = timedelta(minutes=10)  # an open page with nobody in front of it


def leave(table_id: int, player: User | None) -> None:
    with locked_table(table_id) as table:
        _player, number = require_seat(table, player)
        give_up(table, table.seating[number - 1])


def give_up(table: Table, seat: Seat) -> None:
    if table.status == Status.WAITING:
        vacate(table, seat)
    else:
        seat.has_left = True
        if table.is_running:
            seat.stand_in = True
            if table.rated:
                seat.forfeited_at = seat.forfeited_at or timezone.now()
        seat.save()
    staying = [person for person in table.people if not person.has_left]
    if not staying:
        results.end_game(table, Outcome.ABANDONED)
    elif table.host_id not in [person.user_id for person in staying]:
        table.host_id = staying[0].user_id
    votes.count_votes(table)


def vacate(table: Table, seat: Seat) -> None:
    empty = Seat(pk=seat.pk, table=table, number=seat.number)
    empty.save()
    table.seating[seat.number - 1] = empty


def come_back(table_id: int, number: int) -> None:
    with locked_table(table_id) as table:
        mark_present(table.seating[number - 1])


def mark_present(seat: Seat) -> None:
    if seat.stand_in or seat.timeouts or not seat.connected:
        seat.stand_in = seat.has_left = False
        seat.timeouts, seat.seen_at = 0, timezone.now()
        seat.save()


def hand_over(table_id: int, by: int, number: int) -> None:
    """Let a computer play for an absent person. With no `number`, for the awaited one."""
    with locked_table(table_id) as table:
        named = [seat for seat in table.players if seat.number == number]
        seat = next(
            (s for s in (named if number else clocks.awaited_seats(table)) if s.number != by), None
        )
        if seat is None or not table.is_running:
            raise ActionError(_("Nobody is away from that seat."))
        if table.deadline:
            raise ActionError(_("The clock looks after an absent player at this table."))
        now = timezone.now()
        is_gone = not seat.connected and now - seat.seen_at >= AWAY_TIMEOUT
        is_idle = seat in clocks.awaited_seats(table) and now - table.moved_at >= IDLE_TIMEOUT
        if not (is_gone or is_idle):
            raise ActionError(
                _(
                    "A seat can be handed over when it has been away for two minutes, "
                    "or silent for ten."
                )
            )
        seat.stand_in = True
        seat.save()
        votes.count_votes(table)


def claim(table_id: int, claimant: User, number: int) -> None:
    """Ask the other players for an absent guest's seat, as a guest who lost their cookies does."""
    with locked_table(table_id) as table:
        seat = next((s for s in table.people if s.number == number and s.is_guest), None)
        may_be_asked = len(table.people) > 1 and table.status != Status.FINISHED
        if seat is None or seat.connected or not may_be_asked or table.seat_of(claimant.pk):
            raise ActionError(_("That seat cannot be claimed."))
        if claimant.pk in table.unwelcome or relations.is_blocked_by(
            claimant, (s.user_id for s in table.people)
        ):
            raise ActionError(_("You cannot sit at this table."))
        table.seats.filter(claimant=claimant).update(claimant=None)
        for other in table.seating:
            other.claimant_id = None if other.claimant_id == claimant.pk else other.claimant_id
        seat.claimant = claimant
        seat.save()


def answer_claim(table_id: int, by: int, number: int, approved: bool) -> None:
    with locked_table(table_id) as table:
        seat = next((s for s in table.people if s.number == number and s.claimant_id), None)
        if seat is None or seat.claimant is None or table.status == Status.FINISHED:
            raise ActionError(_("Nobody is claiming that seat."))
        if approved and (by == number or seat.connected):
            raise ActionError(_("That player is here."))
        if approved and not table.seat_of(seat.claimant_id):
            broadcast.access_changed(seat.user_id or 0)
            table.host_id = seat.claimant_id if table.host_id == seat.user_id else table.host_id
            seat.user, seat.is_guest, seat.key = seat.claimant, seat.claimant.is_guest, new_code()
            seat.stand_in = seat.has_left = False
            presence.update_seat(seat)
            table.gives_awards &= table.status == Status.WAITING  # no card has been seen yet
            broadcast.send(broadcast.table_group(table.pk), "seat.claimed", name=seat.name)
        seat.claimant = None
        seat.save()
