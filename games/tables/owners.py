"""What happens to a user's seats when the user is merged, renamed, barred or erased."""

from collections.abc import Callable

from django.db.models import QuerySet

from accounts.models import User
from games.leaderboards import ratings
from games.models import Seat, Status, Table

from . import joining, results, seats
from .locking import locked_table


def transfer_seats(guest: User, user: User) -> None:
    def transfer(table: Table, seat: Seat) -> None:
        if table.host_id == guest.pk:
            table.host = user
        if table.seat_of(user.pk):  # nobody may hold two hands
            _remove_owner(table, seat)
        else:
            seat.user, seat.is_guest, seat.connected = user, user.is_guest, False
            joining.name_seat(table, seat, user.name or seat.name)
        if table.outcome in results.WITH_A_RESULT:
            results.set_company(table)

    _change_seats(guest.seats.all(), transfer)
    # One whom a host has removed does not get back in by signing up.
    unfinished = Table.objects.exclude(status=Status.FINISHED).exclude(unwelcome=[])
    for table_id, unwelcome in unfinished.values_list("pk", "unwelcome"):
        if guest.pk in unwelcome:
            with locked_table(table_id) as table:
                table.unwelcome.append(user.pk)


def rename_seats(user: User) -> None:
    _change_seats(user.seats.all(), lambda table, seat: joining.name_seat(table, seat, user.name))


def leave_tables(user: User) -> None:
    """For a user who has been banned or suspended."""

    def leave(table: Table, seat: Seat) -> None:
        # A game against the computer can wait for the end of a suspension.
        if user.banned or not (table.is_running and table.against_computers):
            seats.give_up(table, seat)

    _change_seats(user.seats.exclude(table__status=Status.FINISHED), leave)


def erase_from_seats(user: User) -> None:
    def anonymise(table: Table, seat: Seat) -> None:
        seat.name = ""
        _remove_owner(table, seat)

    _change_seats(user.seats.all(), anonymise)


def _remove_owner(table: Table, seat: Seat) -> None:
    """This counts as leaving. After the deal the seat stays a person's, with no user."""
    seats.give_up(table, seat)
    if not table.seating[seat.number - 1].is_empty:
        if table.is_running and table.rated and seat.user:
            seat.skill = ratings.skill_of(seat.user)  # the others will still be rated against it
        seat.user, seat.connected, seat.claimant = None, False, None
        seat.save()


def _change_seats(seats_to_change: QuerySet[Seat], change: Callable[[Table, Seat], None]) -> None:
    """Call `change` for each of a user's seats, while its table is locked."""
    for table_id, user_id in list(seats_to_change.order_by("table").values_list("table", "user")):
        with locked_table(table_id) as table:
            if seat := table.seat_of(user_id):
                change(table, seat)
