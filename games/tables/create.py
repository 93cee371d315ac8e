"""Setting a table and sitting down."""

import secrets
from dataclasses import dataclass
from itertools import count

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names, relations
from accounts.models import User
from games import bots, rummy
from games.models import Clock, Kind, Level, Seat, Status, Table

from . import broadcast, dealing, invitations, lesson, presence, seats
from .changes import changing
from .refusals import Refused


@dataclass(frozen=True)
class Setup:
    rules: rummy.Rules
    seats: int
    clock: int = Clock.NONE
    listed: bool = False
    rated: bool = False
    spectators: bool = True

    @classmethod
    def of(cls, table: Table) -> "Setup":
        rules, seat_count = table.game.rules, table.game.seats
        return cls(rules, seat_count, table.clock, table.listed, table.rated, table.spectators)

    def apply_to(self, table: Table) -> None:
        table.rules, table.clock = self.rules.spelled_out(), self.clock
        table.listed, table.rated, table.spectators = self.listed, self.rated, self.spectators


@transaction.atomic
def set_table(host: User, setup: Setup, seat: int = 1, **more: object) -> Table:
    table = Table(host=host, **more)
    setup.apply_to(table)
    table.hold(rummy.new_game(setup.rules, setup.seats))
    table.save()
    chairs = [Seat(table=table, number=number) for number in range(1, setup.seats + 1)]
    chairs[seat - 1] = Seat(
        table=table, number=seat, user=host, name=host.name, is_guest=host.is_guest
    )
    Seat.objects.bulk_create(chairs)
    if table.listed:
        broadcast.lobby()
    return table


@transaction.atomic
def play_computers(
    player: User, setup: Setup, level: str, ticket: str = "", randomness: str = ""
) -> Table:
    with changing(set_table(player, setup, next_seed=dealing.redeem(ticket)).pk) as table:
        dealing.contribute(table.seating[0], randomness)
        start(table, level)
    return table


@transaction.atomic
def start_lesson(player: User) -> Table:
    with changing(set_table(player, Setup(rummy.Rules(), 2), kind=Kind.LESSON).pk) as table:
        fill_with_computers(table, Level.EASY)
        dealing.open_round(table, lesson.DEAL)
    return table


def join(table_id: int, player: User, name: str, randomness: str = "") -> None:
    with changing(table_id) as table:
        if own := table.seat_of(player.pk):
            seats.take_back(own)
        else:
            dealing.contribute(sit_down(table, player, name), randomness)


def sit_down(table: Table, player: User, name: str) -> Seat:
    if table.status != Status.WAITING:
        raise Refused(
            _("This game has already started.") if table.is_running else _("The game is over.")
        )
    seat = next((seat for seat in table.seating if seat.is_empty), None)
    if seat is None:
        raise Refused(_("This table is full."))
    if player.is_guest and (table.listed or table.rated):
        raise Refused(_("Everyone needs an account at a listed or rated table."))
    if player.pk in table.unwelcome:
        raise Refused(_("The host has removed you. Ask for an invitation or a new link."))
    if relations.is_blocked_by(player, (s.user_id for s in table.people)):
        raise Refused(_("You cannot sit at this table."))
    if player.is_guest and name and any(names.key(s.name) == names.key(name) for s in table.people):
        raise Refused(_("Someone at this table is already called %(name)s.") % {"name": name})
    seat.user, seat.is_guest = player, player.is_guest
    presence.look_for(seat)
    name_seat(table, seat, name)
    invitations.withdraw(table, player.pk)
    table.moved_at = timezone.now()
    return seat


def name_seat(table: Table, seat: Seat, name: str) -> None:
    """Name and save a seat. In a clash a computer gives way, and a person gets a number."""
    others = {names.key(other.name): other for other in table.seating if other != seat}
    namesake = others.get(names.key(name)) if name else None
    if namesake and not namesake.level:
        name = next(f"{name} {n}" for n in count(2) if names.key(f"{name} {n}") not in others)
    seat.name = name
    seat.save()
    if namesake and namesake.level:
        seat_computer(table, namesake, namesake.level)


def start(table: Table, level: str = Level.MEDIUM) -> None:
    fill_with_computers(table, level)
    invitations.withdraw(table)
    dealing.deal(table)


def fill_with_computers(table: Table, level: str) -> None:
    for seat in table.seating:
        if seat.is_empty:
            seat_computer(table, seat, level)


def seat_computer(table: Table, seat: Seat, level: str) -> None:
    # Initials mark who scored a card, so they differ where they can.
    taken = {names.key(other.name) for other in table.seating}
    free = [name for name in bots.NAMES if names.key(name) not in taken]
    distinct = [name for name in free if name[0].lower() not in {key[:1] for key in taken}]
    seat.name, seat.level = secrets.choice(distinct or free), level
    seat.save()
