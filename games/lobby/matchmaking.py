"""Finding people to play with: the open tables, and Quick game."""

from django.db.models import Q
from django.utils import timezone

from accounts import limits, relations
from accounts.models import User
from games import rummy
from games.common.errors import ActionError
from games.models import Clock, Status, Table
from games.tables import clocks, create, joining
from games.tables.create import TableSetup

QUICK_GAME = TableSetup(rummy.Rules(), 2, Clock.STEADY, listed=True, rated=True)
MAX_LISTED = 50


def open_tables(visitor: User | None) -> list[Table]:
    """Listed tables with a free seat and someone there, the oldest first."""
    present = Q(seats__connected=True) | Q(
        seats__seen_at__gt=timezone.now() - clocks.PRESENCE_GRACE
    )
    attended = Table.objects.filter(
        present, seats__user__isnull=False, listed=True, status=Status.WAITING
    )
    tables = attended.distinct().prefetch_related("seats").order_by("pk")[:MAX_LISTED]
    blocked_ids = relations.blocked_either_way(visitor) if visitor else set()
    return [
        table
        for table in tables
        if any(seat.is_empty for seat in table.seating)
        and not any(seat.user_id in blocked_ids for seat in table.people)
        and not (visitor and visitor.pk in table.unwelcome)
    ]


def quick_game(player: User) -> Table:
    tables = [table for table in open_tables(player) if table.clock < Clock.DAY]
    for table in sorted(tables, key=lambda table: bool(table.seat_of(player.pk))):
        try:
            joining.join(table.pk, player, player.name)
        except ActionError:  # someone else was quicker
            continue
        return table
    limits.TABLES.hit(player.pk)
    return create.create_table(player, QUICK_GAME, starts_when_full=True)
