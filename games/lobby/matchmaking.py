"""Finding people to play with: the open tables, and Quick game."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import limits, relations
from accounts.models import User
from games import rummy
from games.common import broadcast
from games.common.errors import ActionError, StaleVersionError
from games.models import Clock, Heartbeat, OldCode, Seat, Status, Table
from games.tables import clocks, create, invitations, joining, presence, seats
from games.tables.create import TableSetup
from games.tables.locking import locked_table

QUICK_GAME = TableSetup(rummy.Rules(), 2, Clock.STEADY, listed=True, rated=True)
MAX_LISTED = 50


class OpenTable(NamedTuple):
    table: Table
    hidden_from: set[int]  # the ids of those who were removed, block someone there or are blocked


def open_tables() -> list[OpenTable]:
    """Listed tables with a free seat and someone there, the oldest first."""
    attended = _attended_tables().defer("snapshot").prefetch_related("seats")[:MAX_LISTED]
    tables = [table for table in attended if any(seat.is_empty for seat in table.seating)]
    blocks = relations.blocks_of(seat.user_id for table in tables for seat in table.people)
    return [
        OpenTable(table, set(table.unwelcome).union(*(blocks[s.user_id] for s in table.people)))
        for table in tables
    ]


@transaction.atomic
def quick_game(player: User) -> Table:
    """Join an open table, or wait at a new one. Asking again leads to the same table."""
    _lock_queue()
    own = Table.objects.filter(
        listed=True, status=Status.WAITING, clock__lt=Clock.DAY, seats__user=player
    )
    table = next((t for t in own if t.starts_when_full or len(t.people) > 1), None)
    table = table or _join_open_table(player)
    if table is None:
        limits.TABLES.hit(player.pk)
        table = create.create_table(player, QUICK_GAME, starts_when_full=True)
    presence.note_request(table, player)
    pair_waiting_players()
    return Table.objects.get(
        Q(pk=table.pk) | Q(pk__in=OldCode.objects.filter(code=table.code).values("table"))
    )


def pair_waiting_players() -> None:
    """Bring together those who wait at separate Quick game tables. The ticker calls this too."""
    waiting = _attended_tables().filter(starts_when_full=True)
    if len(waiting[:2]) < 2:
        return
    with transaction.atomic():
        _lock_queue()
        alone = [
            (t, seat.user) for t in waiting.prefetch_related("seats") if (seat := _alone_at(t))
        ]
        paired: set[Table] = set()
        for (target, first), (source, second) in combinations(alone, 2):
            if (
                first
                and second
                and paired.isdisjoint({target, source})
                and _may_meet(target, first, source, second)
            ):
                with suppress(ActionError):  # someone has come or gone just now
                    _move(second, source.pk, target.pk)
                    paired |= {target, source}


def _attended_tables() -> QuerySet[Table]:
    at_page = Q(connected=True) | Q(requested_at__gt=timezone.now() - clocks.PRESENCE_GRACE)
    is_attended = Exists(Seat.objects.filter(at_page, table=OuterRef("pk")))
    return Table.objects.filter(is_attended, listed=True, status=Status.WAITING).order_by("pk")


def _lock_queue() -> None:
    """Two who ask at the same moment must see each other, so they take turns."""
    Heartbeat.objects.select_for_update().get_or_create(
        name="quick game", defaults={"at": timezone.now()}
    )


def _join_open_table(player: User) -> Table | None:
    tables = [
        table
        for table, hidden_from in open_tables()
        if table.clock < Clock.DAY and player.pk not in hidden_from
    ]
    for table in sorted(tables, key=lambda table: bool(table.seat_of(player.pk))):
        with suppress(ActionError):  # someone else was quicker
            joining.join(table.pk, player, player.name)
            return Table.objects.get(pk=table.pk)
    return None


def _alone_at(table: Table) -> Seat | None:
    """The one person who is at a Quick game table. Another may have sat down and gone away."""
    present = [seat for seat in table.people if clocks.is_at_page(seat)]
    is_waiting = table.status == Status.WAITING and not any(seat.level for seat in table.seating)
    is_quick = is_waiting and TableSetup.of(table) == QUICK_GAME
    return present[0] if is_quick and len(present) == 1 else None


def _may_meet(target: Table, first: User, source: Table, second: User) -> bool:
    unwanted = {first.pk, *relations.blocks_of([first.pk])[first.pk], *target.unwelcome}
    return second.pk not in unwanted and first.pk not in source.unwelcome


@transaction.atomic
def _move(player: User, source_id: int, target_id: int) -> None:
    """The old table goes, and its address leads the player to the new one."""
    with locked_table(target_id) as target:
        with locked_table(source_id) as source:
            stays, goes = _alone_at(target), _alone_at(source)
            if not (stays and goes and goes.user_id == player.pk):
                raise StaleVersionError
            invitations.withdraw(source)
        for seat in target.people:
            if seat != stays:
                seats.give_up(target, seat)
        joining.sit_down(target, player, player.name)
        source.old_codes.update(table=target)
        target.old_codes.create(code=source.code)
        source.delete()
        broadcast.send(broadcast.table_group(source_id), "table.deleted")
