"""What the host may do before the deal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from games import rummy
from games.common.errors import ActionError, StaleVersionError
from games.common.lengths import GameLength
from games.models import Level, Seat, SeatStatus, Status, Table
from games.models.tokens import new_code

from . import create, dealing, invitations, joining, offers, seats, terms
from .access import check_account, require_seat
from .create import TableSetup
from .kinds import kind_of
from .locking import locked_table
from .state import SeatState, TableState, build_state

WhyNot = Callable[[TableState, SeatState], str]


class AlreadyStarted(ActionError):
    """The settings came too late. A rematch starts by itself when everyone has sat down."""


def add_computer(table_id: int, host: User, level: int, empty_seats: int | None = None) -> None:
    """`empty_seats` is the number that the host saw, so that a double tap adds one computer."""
    with locked_for(table_id, host, offers.why_not_add_computer) as table:
        empty = [seat for seat in table.seating if seat.is_empty]
        if empty_seats not in (None, len(empty)):
            raise StaleVersionError
        joining.seat_computer(table, empty[-1], level)


def remove_player(table_id: int, host: User, number: int, occupant: str = "") -> None:
    """`occupant` is the id or the computer's name that the host saw in that seat."""
    with locked_for(
        table_id, host, lambda state, own: offers.why_not_remove(state, own, state.seat(number))
    ) as table:
        seat = table.seating[number - 1]
        if occupant not in ("", str(seat.user_id or seat.name)):
            raise StaleVersionError
        if seat.user_id:
            table.unwelcome.append(seat.user_id)
        seats.vacate(table, seat)


def renew_link(table_id: int, host: User, code: str = "") -> None:
    with locked_for(table_id, host, offers.why_not_host) as table:
        if code not in ("", table.code):  # that link has been renewed already
            return
        table.old_codes.create(code=table.code)
        table.code = new_code()
        if not table.listed:  # only those whom the host tells will have the new link
            table.unwelcome = []
        invitations.withdraw(table)


def change_setup(table_id: int, host: User, setup: TableSetup, seen: str = "") -> None:
    """`seen` is the fingerprint of the settings that the form was filled in from."""
    with locked_table(table_id) as table:
        if table.status != Status.WAITING:
            raise AlreadyStarted(_("The game had already started, with the old settings."))
        _require(table, host, offers.why_not_host)
        if setup == (current := TableSetup.of(table)):
            return
        if seen not in ("", current.fingerprint):
            raise ActionError(_("The settings were changed in another tab. Reload to see them."))
        companions = sum(seat.is_companion for seat in table.seating)
        if companions and (setup.rated or setup.listed):
            raise ActionError(_("A table where some share a device cannot be rated or listed."))
        if setup.seats < len(table.people) + companions:
            raise ActionError(_("More people than that are seated. Remove someone first."))
        check_account(setup, is_guest=any(seat.is_guest for seat in table.people))
        if table.listed or setup.listed:  # in the lobby, only a Quick game starts by itself
            table.starts_when_full = False
        reseat(table, setup, host)


def choose_game(
    table_id: int, player: User, length: GameLength, is_friendly: bool, seen: str = ""
) -> None:
    """Set this one game's terms. `seen` is the fingerprint of those on the player's page."""
    with locked_for(table_id, player, offers.why_not_choose_game) as table:
        current = TableSetup.of(table)
        if (setup := replace(current.with_length(length), is_friendly=is_friendly)) == current:
            return
        if seen not in ("", terms.fingerprint(table.terms)):
            raise ActionError(_("The settings have just been changed. Have a look first."))
        reseat(table, setup, player)


def reseat(table: Table, setup: TableSetup, by: User | None = None) -> None:
    """Change a waiting table's settings. The deal then waits for all but `by` to see the change.

    If there are to be fewer seats, the empty ones go first, and then computers.
    """
    former = table.terms
    people_first = sorted(table.seating, key=lambda s: (s.is_empty, bool(s.level), s.is_companion))
    kept = people_first[: setup.seats]
    kept += [Seat(table=table) for _ in range(setup.seats - len(kept))]
    renumber(table, _with_pairs_kept(table, kept) if setup.rules.partners else kept)
    setup.apply_to(table)
    table.hold(rummy.new_game(setup.rules, setup.seats))
    for seat in table.people:
        if by and seat.user_id == by.pk:
            seat.former_terms, seat.told_at = "", None
            seat.save()
        else:
            terms.note_change(table, seat, former)


def renumber(table: Table, seating: list[Seat]) -> None:
    """Give a waiting table these seats, in this order."""
    table.seats.all().delete()
    for number, seat in enumerate(seating, start=1):
        seat.pk, seat.number = None, number
    table.seating = Seat.objects.bulk_create(seating)


def _with_pairs_kept(table: Table, seating: list[Seat]) -> list[Seat]:
    """Order a table's next seats so that those who are partners now sit opposite again."""
    taken = {seat.number: seat for seat in seating if not seat.is_empty}
    sides = table.game.rules.sides(table.game.seats)
    pairs = [side for side in sides if len(side) == 2 and set(side) <= taken.keys()]
    rest = [seat for seat in seating if not any(seat.number in pair for pair in pairs)]
    first, second = ([taken[pair[place]] for pair in pairs] for place in (0, 1))
    return first + rest[: len(rest) // 2] + second + rest[len(rest) // 2 :]


def start_game(table_id: int, host: User, level: int = Level.MEDIUM, randomness: str = "") -> None:
    """Deal the first round, with computer players in the seats that are still empty."""
    with locked_for(table_id, host, offers.why_not_start) as table:
        dealing.set_randomness(table.seat_of(host.pk), randomness)
        if kind_of(table).has_host:
            _do_without_host(table, host)
        else:
            _close_ranks(table, host)
        table.keeps_chat = True
        create.fill_and_deal(table, level)


def _do_without_host(table: Table, starter: User) -> None:
    """Settle what becomes of those who have gone, when another than the host starts."""
    state = build_state(table)
    own = state.seats[require_seat(state, starter)[1] - 1]
    for seat in offers.seats_left_out(state, own):
        seats.vacate(table, table.seating[seat.number - 1])
    host = table.seat_of(table.host_id)
    if host is None:
        table.host_id = starter.pk
    elif offers.absent_host(state, own):
        table.rated = False
        if not table.is_slow:
            host.change_state(SeatStatus.ABSENT)
            host.save()


def _close_ranks(table: Table, starter: User) -> None:
    state = build_state(table)
    staying = offers.seats_to_deal(state, state.seats[require_seat(state, starter)[1] - 1])
    for seat in state.seats:
        if seat not in staying and not seat.holder:  # a companion goes with their holder
            seats.vacate(table, table.seating[seat.number - 1])
    reseat(table, TableSetup.of(table).with_seats(len(staying)))


@contextmanager
def locked_for(table_id: int, player: User, why_not: WhyNot) -> Iterator[Table]:
    with locked_table(table_id) as table:
        _require(table, player, why_not)
        yield table


def _require(table: Table, player: User, why_not: WhyNot) -> None:
    state = build_state(table)
    _player, number = require_seat(state, player)
    offers.require(why_not(state, state.seats[number - 1]))
