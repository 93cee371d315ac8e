"""Seating people and computer players before the deal."""

import secrets
from collections.abc import Sequence
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games import bots
from games.common.errors import ActionError
from games.common.opponents import opponent_at
from games.models import Seat, SeatStatus, Status, Table
from games.models.tokens import new_code

from . import dealing, events, invitations, offers, presence, seats, terms
from .access import check_account, needs_account
from .locking import locked_table
from .state import build_state


def join(table_id: int, player: User, name: str, randomness: str = "", shown: str = "") -> None:
    """`shown` is the fingerprint of the terms on the player's page."""
    with locked_table(table_id) as table:
        if not table.seat_of(player.pk):
            if table.status == Status.WAITING and shown not in ("", terms.fingerprint(table.terms)):
                raise ActionError(_("The settings have just been changed. Have a look first."))
            dealing.set_randomness(sit_down(table, player, name), randomness)


def sit_down(table: Table, player: User, name: str) -> Seat:
    offers.require(offers.why_not_sit(build_state(table), player.pk))
    check_account(table, is_guest=player.is_guest)
    if player.is_guest and name and any(names.key(s.name) == names.key(name) for s in table.people):
        raise ActionError(_("Someone at this table is already called %(name)s.") % {"name": name})
    seats.withdraw_claims(table, player.pk)
    old = player.seats.filter(table__rematch=table).first() if table.starts_when_full else None
    seat = _empty_seat(table, old)  # so that partners are partners again
    seat.give_to(player)
    presence.update_seat(seat)
    seat.requested_at = seat.seen_at
    name_seat(table, seat, name)
    if old:
        bring_companions(table, seat, old)
    invitations.withdraw(table, recipient=player.pk)
    table.moved_at = timezone.now()
    events.announce(events.seat_taken, table, seat=seat)
    return seat


def _empty_seat(table: Table, old: Seat | None = None) -> Seat:
    """Return the first empty seat, unless the one with the `old` seat's number is empty too."""
    empty = {seat.number: seat for seat in table.seating if seat.is_empty}
    return empty[old.number if old and old.number in empty else min(empty)]


def seat_companion(
    table: Table, holder: Seat, name: str, known_as: int | None = None, old: Seat | None = None
) -> None:
    """Give an empty seat to someone who will play on the device of the one in `holder`."""
    seat = _empty_seat(table, old)
    seat.change_state(SeatStatus.COMPANION)
    seat.device = holder.device = holder.device or new_code()
    seat.known_as = known_as
    holder.save()
    name_seat(table, seat, name)


def bring_companions(table: Table, holder: Seat, old: Seat) -> None:
    """In a rematch, seat those who shared the device of the `old` seat, as far as there is room."""
    for companion in old.table.companions_of(old):
        if any(seat.is_empty for seat in table.seating) and not needs_account(table):
            seat_companion(table, holder, companion.name, old=companion)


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


def fill_with_computers(table: Table, level: int, wanted_names: Sequence[str] = ()) -> None:
    """`wanted_names` go by seat. One that is missing or taken is left to `seat_computer`."""
    wanted = dict(enumerate(wanted_names, start=1))
    for seat in table.seating:
        if seat.is_empty:
            seat_computer(table, seat, level, wanted.get(seat.number, ""))


def seat_computer(table: Table, seat: Seat, level: int, wanted_name: str = "") -> None:
    """The first computer of a level is that level's opponent, unless a person has the name."""
    taken = {names.key(other.name) for other in table.seating}
    free = [name for name in bots.NAMES if names.key(name) not in taken]
    # Initials mark who scored a card, so they differ where they can.
    distinct = [name for name in free if name[0].lower() not in {key[:1] for key in taken}]
    wishes = [wanted_name, opponent_at(level).name, secrets.choice(distinct or free)]
    seat.give_to_computer(next(n for n in wishes if n and names.key(n) not in taken), level)
    seat.save()
