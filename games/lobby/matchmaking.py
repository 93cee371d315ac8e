"""Finding people to play with: the open tables, and Quick game."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from django.db import transaction
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import limits, relations
from accounts.models import User
from games import rummy
from games.common import broadcast
from games.common.errors import ActionError, StaleVersionError
from games.models import Clock, Heartbeat, OldCode, Seat, SeatStatus, Status, Table
from games.tables import clocks, create, invitations, joining, presence, seats, terms
from games.tables.create import TableSetup
from games.tables.locking import locked_table

QUICK_GAME = TableSetup(rummy.Rules(), 2, Clock.STEADY, listed=True, rated=True)
MAX_LISTED = 50
_LISTED = Table.objects.filter(listed=True, status=Status.WAITING)
_IS_SLOW = Q(clock__gte=Clock.DAY)


class OpenTable(NamedTuple):
    table: Table
    hidden_from: set[int]  # the ids of those who were removed, block someone there or are blocked


def open_tables() -> list[OpenTable]:
    """Listed tables with a free seat, the oldest first. Slow ones, last, need nobody there."""
    listed = _open().order_by(ExpressionWrapper(_IS_SLOW, BooleanField()), "pk")
    tables = list(listed.defer("snapshot").prefetch_related("seats")[:MAX_LISTED])
    blocks = relations.blocks_of(seat.user_id for table in tables for seat in table.people)
    return [
        OpenTable(table, set(table.unwelcome).union(*(blocks[s.user_id] for s in table.people)))
        for table in tables
    ]


def has_open_tables() -> bool:
    return _open().exists()


def count_waiting(player: User | None) -> int:
    """Count the others who wait for a Quick game."""
    waiting = _open().filter(starts_when_full=True)
    return (waiting.exclude(seats__user=player) if player else waiting).count()


def _open() -> QuerySet[Table]:
    has_room = Exists(Seat.objects.filter(table=OuterRef("pk"), state=SeatStatus.EMPTY))
    return _LISTED.filter(has_room, _IS_SLOW | _is_attended())


def game_under_way(player: User) -> Table | None:
    """The player's rated game whose clock of seconds is running, and which a new one would lose."""
    return Table.objects.filter(
        seats__user=player,
        seats__state__in=[SeatStatus.PLAYING, SeatStatus.ABSENT],
        status__in=[Status.PLAYING, Status.BETWEEN_ROUNDS],
        rated=True,
        paused=False,
        clock__range=(Clock.QUICK, Clock.SLOW),
    ).last()


@transaction.atomic
def quick_game(player: User) -> Table:
    """Join someone who waits for a Quick game, or wait. Asking again leads to the same table."""
    _lock_queue()
    # In this order, so that a table which is dealt just now is found by one or the other.
    own = _LISTED.filter(starts_when_full=True, seats__user=player).first()
    table = own or game_under_way(player) or _join_open_table(player)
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
    waiting = _LISTED.filter(_is_attended(), starts_when_full=True).order_by("pk")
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


def _is_attended() -> Exists:
    at_page = Q(connected=True) | Q(requested_at__gt=timezone.now() - clocks.PRESENCE_GRACE)
    return Exists(Seat.objects.filter(at_page, table=OuterRef("pk")))


def _lock_queue() -> None:
    """Two who ask at the same moment must see each other, so they take turns."""
    Heartbeat.objects.select_for_update().get_or_create(
        name="quick game", defaults={"at": timezone.now()}
    )


def _join_open_table(player: User) -> Table | None:
    """Only a table that starts by itself will do, as a host might never start."""
    for table, hidden_from in open_tables():
        is_quick = table.starts_when_full and TableSetup.of(table) == QUICK_GAME
        if is_quick and player.pk not in hidden_from:
            with suppress(ActionError):  # someone else was quicker
                joining.join(table.pk, player, player.name, shown=terms.fingerprint(table.terms))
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
