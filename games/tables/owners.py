"""What happens to a user's seats when the user is merged, renamed, barred or erased.

A table that may be on a screen is locked and broadcast. A player can have thousands of others, so
those are changed together, in a few statements.
"""

from collections.abc import Callable
from datetime import timedelta
from itertools import chain, count

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.leaderboards import ratings
from games.models import Connection, Seat, Status, Table
from games.models.table import UNFINISHED

from . import joining, results, seats
from .locking import locked_table

WATCHED_AFTER_END = timedelta(hours=1)


def have_met(one: User, other: User) -> bool:
    """Whether the two have played against each other, and so cannot be the same person."""
    played = Seat.objects.filter(table__version__gt=0, saw_deal=True)
    return played.filter(user=one, table__in=played.filter(user=other).values("table")).exists()


def two_people(one: object, other: object) -> str:
    """Say why two who have met are not joined."""
    text = _("%(one)s and %(other)s have played at the same time, so they are two people.")
    return text % {"one": one, "other": other}


def transfer_seats(guest: User, user: User) -> None:
    def transfer(table: Table, seat: Seat) -> None:
        if table.host_id == guest.pk:
            table.host = user
        if table.seat_of(user.pk):  # nobody may hold two hands
            _remove_owner(table, seat)
        else:
            seat.user, seat.is_guest, seat.connected = user, user.is_guest, False
            joining.name_seat(table, seat, user.name or seat.name)
        if table.has_result:
            results.set_company(table)

    shared = Q(table__in=user.seats.values("table"))
    _change_seats(guest.seats.filter(_on_screen() | shared), transfer)
    _transfer_old_seats(guest, user)
    for table_id in _awaited_by(guest):
        with locked_table(table_id) as table:
            if not (table.seat_of(user.pk) or user.pk in table.latecomers):
                table.latecomers = [*table.latecomers, user.pk]
    # One whom a host has removed does not get back in by signing up.
    unfinished = Table.objects.exclude(status=Status.FINISHED).exclude(unwelcome=[])
    for table_id, unwelcome in unfinished.values_list("pk", "unwelcome"):
        if guest.pk in unwelcome:
            with locked_table(table_id) as table:
                table.unwelcome.append(user.pk)


def rename_seats(user: User) -> None:
    to_rename = user.seats.exclude(name=user.name)
    _name_old_seats(to_rename.exclude(_on_screen()), user.name)
    _change_seats(
        to_rename.filter(_on_screen()),
        lambda table, seat: joining.name_seat(table, seat, user.name),
    )


def leave_tables(user: User) -> None:
    """For a user who has been banned or suspended."""

    def leave(table: Table, seat: Seat) -> None:
        # A game against the computer can wait for the end of a suspension.
        if user.banned or not (table.is_running and table.against_computers):
            seats.give_up(table, seat)

    _change_seats(user.seats.exclude(table__status=Status.FINISHED), leave)


def withdraw_claims(user: User) -> None:
    """Take back the user's requests for seats, and tell the tables that show them."""
    for table_id in sorted({*user.claims.values_list("table", flat=True), *_awaited_by(user)}):
        with locked_table(table_id) as table:
            seats.withdraw_claims(table, user.pk)


def erase_from_seats(user: User) -> None:
    def anonymise(table: Table, seat: Seat) -> None:
        seat.name = ""
        _remove_owner(table, seat)

    devices = user.seats.exclude(device="")
    shared = Seat.objects.filter(table__in=devices.values("table"), known_as=None)
    shared.filter(device__in=devices.values("device")).update(name="")  # which they typed
    _change_seats(user.seats.filter(_on_screen()), anonymise)
    user.seats.update(name="", user=None, connected=False, claimant=None)


def _awaited_by(user: User) -> list[int]:
    """Return the tables at which the user waits for the next game."""
    running = Table.objects.filter(status__in=UNFINISHED).exclude(latecomers=[]).order_by("pk")
    return [pk for pk, waiting in running.values_list("pk", "latecomers") if user.pk in waiting]


def _on_screen() -> Q:
    """A spectator may have no stored connection, but is most likely at a game that just ended."""
    return (
        ~Q(table__status=Status.FINISHED)
        | Q(table__finished_at__gt=timezone.now() - WATCHED_AFTER_END)
        | Q(table__in=Connection.objects.exclude(table=None).values("table"))
    )


def _transfer_old_seats(guest: User, user: User) -> None:
    tables = Table.objects.filter(seats__user=guest).exclude(company="")
    for company in set(tables.values_list("company", flat=True)):
        people = (user.pk if pk == guest.pk else pk for pk in map(int, company.split()))
        tables.filter(company=company).update(company=results.company_of(people))
    if user.name:
        _name_old_seats(guest.seats.all(), user.name)
    guest.seats.update(user=user, is_guest=user.is_guest, connected=False)


def _name_old_seats(own: QuerySet[Seat], name: str) -> None:
    """Where another seat has the name, it gets a number."""
    others = Seat.objects.filter(table__in=own.values("table")).exclude(pk__in=own.values("pk"))
    other_names = set(others.values_list("name", flat=True).distinct())
    for candidate in chain([name], (f"{name} {number}" for number in count(2))):
        namesakes = [other for other in other_names if names.key(other) == names.key(candidate)]
        clashing = others.filter(name__in=namesakes if name else ()).values("table")
        with_namesake = list(own.filter(table__in=clashing).values_list("pk", flat=True))
        own.exclude(table__in=clashing).update(name=candidate)
        if not with_namesake:
            return
        own = Seat.objects.filter(pk__in=with_namesake)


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
