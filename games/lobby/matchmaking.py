"""Finding people to play with: the lobby, a quick game and a rematch."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, relations
from accounts.models import User
from games import rummy
from games.models import Clock, Kind, Status, Table

from . import broadcast, dealing, lobby, schedule
from .changes import changing
from .refusals import Refused

QUICK_GAME = lobby.Setup(rummy.Rules(), 2, Clock.STEADY, listed=True, rated=True)
MOST_LISTED = 50


def open_tables(visitor: User | None) -> list[Table]:
    """Listed tables with a free seat and someone there, the oldest first."""
    present = Q(seats__connected=True) | Q(
        seats__seen_at__gt=timezone.now() - schedule.STILL_PRESENT
    )
    attended = Table.objects.filter(
        present, seats__user__isnull=False, listed=True, status=Status.WAITING
    )
    tables = attended.distinct().order_by("pk")[:MOST_LISTED]
    estranged = relations.estranged_from(visitor) if visitor else set()
    return [
        table
        for table in tables
        if any(seat.is_empty for seat in table.seating)
        and not any(seat.user_id in estranged for seat in table.people)
        and not (visitor and visitor.pk in table.unwelcome)
    ]


def quick_game(player: User) -> Table:
    tables = [table for table in open_tables(player) if table.clock < Clock.DAY]
    for table in sorted(tables, key=lambda table: bool(table.seat_of(player.pk))):
        try:
            lobby.join(table.pk, player, player.name)
        except Refused:  # someone else was quicker
            continue
        return table
    limits.TABLES.spend(player.pk)
    return lobby.set_table(player, QUICK_GAME, starts_when_full=True)


@transaction.atomic
def rematch(table_id: int, player: User, randomness: str = "") -> Table:
    """The first to ask sets the table, and it starts when the others have followed."""
    with changing(table_id) as old:
        own = old.seat_of(player.pk)
        if own is None or old.status != Status.FINISHED or old.kind != Kind.GAME:
            raise Refused(_("There is no game to play again just now."))
        if old.rematch is None or old.rematch.status == Status.FINISHED:
            limits.TABLES.spend(player.pk)
            old.rematch = _same_again(old, player)
        with changing(old.rematch.pk) as table:
            seat = table.seat_of(player.pk) or lobby.sit_down(table, player, own.name)
            seat.key, seat.name = own.key, seat.name or own.name
            seat.save()
            if table.status == Status.WAITING:
                dealing.contribute(seat, randomness)
                if schedule.may_deal(table):
                    lobby.start(table)
    return table


def _same_again(old: Table, host: User) -> Table:
    staying = [s for s in old.people if not s.has_left or s.user_id == host.pk]
    computers = [seat for seat in old.seating if seat.level and seat.name]
    setup = replace(lobby.Setup.of(old), seats=max(2, len(staying) + len(computers)), listed=False)
    if not setup.rules.can_deal(setup.seats):  # fewer seats may mean one deck less
        setup = replace(setup, rules=replace(setup.rules, hand=None))
    # The old table's page has shown this seed's digest.
    table = lobby.set_table(
        host, setup, starts_when_full=True, next_seed=dealing.unused(old.next_seed)
    )
    for seat in staying:
        if seat.user_id and seat.user_id != host.pk and not seat.connected:
            table.invitations.create(sender=host, recipient_id=seat.user_id)
            broadcast.news(seat.user_id)
    for seat, computer in zip(reversed(table.seating), reversed(computers), strict=False):
        seat.name, seat.level = computer.name, computer.level
        seat.save()
    return table
