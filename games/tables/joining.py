"""Seating people and computer players before the deal."""

import secrets
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names, relations
from accounts.models import User
from games import bots
from games.common.errors import ActionError
from games.models import Seat, Status, Table

from . import dealing, invitations, presence, seats
from .access import check_account
from .locking import locked_table


def join(table_id: int, player: User, name: str, randomness: str = "") -> None:
    with locked_table(table_id) as table:
        if own := table.seat_of(player.pk):
            seats.mark_present(own)
        else:
            dealing.set_randomness(sit_down(table, player, name), randomness)


def sit_down(table: Table, player: User, name: str) -> Seat:
    if table.status != Status.WAITING:
        raise ActionError(
            _("This game has already started.") if table.is_running else _("The game is over.")
        )
    seat = next((seat for seat in table.seating if seat.is_empty), None)
    if seat is None:
        raise ActionError(_("This table is full."))
    check_account(table, is_guest=player.is_guest)
    if player.pk in table.unwelcome:
        raise ActionError(_("The host has removed you. Ask for an invitation or a new link."))
    if relations.is_blocked_by(player, (s.user_id for s in table.people)):
        raise ActionError(_("You cannot sit at this table."))
    if player.is_guest and name and any(names.key(s.name) == names.key(name) for s in table.people):
        raise ActionError(_("Someone at this table is already called %(name)s.") % {"name": name})
    seat.user, seat.is_guest = player, player.is_guest
    presence.update_seat(seat)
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
