"""Setting a table, sitting down and starting."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games import bots, rummy
from games.models import Kind, Level, Seat, Status, Table

from . import dealing, lesson
from .changes import changing
from .refusals import Refused


@transaction.atomic
def set_table(host: User, rules: rummy.Rules, seats: int, kind: Kind = Kind.GAME) -> Table:
    table = Table(host=host, kind=kind, rules=rules.spelled_out())
    table.hold(rummy.new_game(rules, seats))
    table.save()
    others = [Seat(table=table, number=number) for number in range(2, seats + 1)]
    Seat.objects.bulk_create([Seat(table=table, number=1, user=host, name=host.name), *others])
    return table


@transaction.atomic
def play_computers(
    player: User,
    rules: rummy.Rules,
    opponents: int,
    level: str,
    ticket: str = "",
    randomness: str = "",
) -> Table:
    with changing(set_table(player, rules, opponents + 1).pk) as table:
        table.next_seed = dealing.redeem(ticket)
        _start(table, table.seating[0], level, randomness)
    return table


@transaction.atomic
def play_set_deal(
    player: User, kind: Kind, rules: rummy.Rules, deal: rummy.Deal, level: str = Level.EASY
) -> Table:
    with changing(set_table(player, rules, len(deal.hands), kind).pk) as table:
        _fill_with_computers(table, level)
        dealing.open_round(table, deal)
    return table


def start_lesson(player: User) -> Table:
    return play_set_deal(player, Kind.LESSON, rummy.Rules(), lesson.DEAL)


def join(table_id: int, player: User, name: str, randomness: str = "") -> None:
    with changing(table_id) as table:
        if table.seat_of(player.pk):
            return
        if table.status != Status.WAITING:
            raise Refused(_("This game has already started."))
        seat = next((seat for seat in table.seating if seat.is_empty), None)
        if seat is None:
            raise Refused(_("This table is full."))
        if player.is_guest and any(names.key(s.name) == names.key(name) for s in table.people):
            raise Refused(_("Someone at this table is already called %(name)s.") % {"name": name})
        seat.user = player
        dealing.contribute(seat, randomness)
        name_seat(table, seat, name)


def name_seat(table: Table, seat: Seat, name: str) -> None:
    """Name and save a seat. In a clash a computer gives way, and a person gets a number."""
    others = {names.key(other.name): other for other in table.seating if other != seat}
    namesake = others.get(names.key(name)) if name else None
    if namesake and not namesake.level:
        name = next(f"{name} {n}" for n in count(2) if names.key(f"{name} {n}") not in others)
    seat.name = name
    seat.save()
    if namesake and namesake.level:
        _seat_computer(table, namesake, namesake.level)


def add_computer(table_id: int, host: User, level: str) -> None:
    with hosting(table_id, host) as table:
        empty = [seat for seat in table.seating if seat.is_empty]
        if not empty:
            raise Refused(_("This table is full."))
        _seat_computer(table, empty[-1], level)


def start(table_id: int, host: User, level: str = Level.MEDIUM, randomness: str = "") -> None:
    """Deal the first round, with computer players in the seats that are still empty."""
    with hosting(table_id, host) as table:
        seat = table.seat_of(host.pk)
        assert seat is not None
        _start(table, seat, level, randomness)


@contextmanager
def hosting(table_id: int, host: User) -> Iterator[Table]:
    """A change that only the host may make, before the deal."""
    with changing(table_id) as table:
        if table.status != Status.WAITING:
            raise Refused(_("This game has already started."))
        if table.host_id != host.pk:
            raise Refused(_("Only the host can do that."))
        yield table


def _start(table: Table, starter: Seat, level: str, randomness: str) -> None:
    _fill_with_computers(table, level)
    dealing.contribute(starter, randomness)
    dealing.deal(table)


def _fill_with_computers(table: Table, level: str) -> None:
    for seat in table.seating:
        if seat.is_empty:
            _seat_computer(table, seat, level)


def _seat_computer(table: Table, seat: Seat, level: str) -> None:
    # Initials mark who scored a card, so they differ where they can.
    taken = {names.key(other.name) for other in table.seating}
    free = [name for name in bots.NAMES if names.key(name) not in taken]
    distinct = [name for name in free if name[0].lower() not in {key[:1] for key in taken}]
    seat.name, seat.level = secrets.choice(distinct or free), level
    seat.save()
