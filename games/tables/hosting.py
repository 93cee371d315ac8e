"""What the host may do before the deal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from games import rummy
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Level, Seat, Status, Table
from games.models.tokens import new_code

from . import create, dealing, invitations, joining, seats
from .access import check_account
from .create import TableSetup
from .locking import locked_table


def add_computer(table_id: int, host: User, level: str) -> None:
    with _locked_for_host(table_id, host) as table:
        empty = [seat for seat in table.seating if seat.is_empty]
        if not empty:
            raise ActionError(_("This table is full."))
        joining.seat_computer(table, empty[-1], level)


def remove_player(table_id: int, host: User, number: int) -> None:
    with _locked_for_host(table_id, host) as table:
        seat = next((s for s in table.seating if s.number == number and not s.is_empty), None)
        if seat is None or seat.user_id == host.pk:
            raise ActionError(_("There is nobody to remove from that seat."))
        if seat.user_id:
            table.unwelcome.append(seat.user_id)
        seats.vacate(table, seat)


def renew_link(table_id: int, host: User) -> None:
    with _locked_for_host(table_id, host) as table:
        table.old_codes.create(code=table.code)
        table.code = new_code()
        if not table.listed:  # only those whom the host tells will have the new link
            table.unwelcome = []
        invitations.withdraw(table)


def change_setup(table_id: int, host: User, setup: TableSetup) -> None:
    with _locked_for_host(table_id, host) as table:
        if setup.seats < len(table.people):
            raise ActionError(_("There are more people here than that. Remove someone first."))
        check_account(setup, is_guest=any(seat.is_guest for seat in table.people))
        if setup.listed:
            broadcast.lobby_changed()
        # Empty seats go first, and then computers.
        people_first = sorted(table.seating, key=lambda seat: (seat.is_empty, bool(seat.level)))
        kept = people_first[: setup.seats]
        kept += [Seat(table=table) for _ in range(setup.seats - len(kept))]
        table.seats.all().delete()
        for number, seat in enumerate(kept, start=1):
            seat.pk, seat.number = None, number
        table.seating = Seat.objects.bulk_create(kept)
        setup.apply_to(table)
        table.hold(rummy.new_game(setup.rules, setup.seats))


def start_game(table_id: int, host: User, level: str = Level.MEDIUM, randomness: str = "") -> None:
    """Deal the first round, with computer players in the seats that are still empty."""
    with _locked_for_host(table_id, host) as table:
        dealing.set_randomness(table.seat_of(host.pk), randomness)
        create.fill_and_deal(table, level)


@contextmanager
def _locked_for_host(table_id: int, host: User) -> Iterator[Table]:
    with locked_table(table_id) as table:
        if table.status != Status.WAITING:
            raise ActionError(_("This game has already started."))
        if table.host_id != host.pk:
            raise ActionError(_("Only the host can do that."))
        yield table
