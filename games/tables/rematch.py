"""A new game for the people of a finished one."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Kind, Status, Table

from . import clocks, create, dealing, joining
from .access import require_seat
from .create import TableSetup
from .locking import locked_table


@transaction.atomic
def join_rematch(table_id: int, player: User | None, randomness: str = "") -> Table:
    """The first to ask creates the table, and it starts when the others have joined."""
    with locked_table(table_id) as old:
        player, number = require_seat(old, player)
        own = old.seating[number - 1]
        if old.status != Status.FINISHED or old.kind != Kind.GAME:
            raise ActionError(_("There is no game to play again just now."))
        if old.rematch is None or old.rematch.status == Status.FINISHED:
            limits.TABLES.hit(player.pk)
            old.rematch = _create_rematch(old, player)
        with locked_table(old.rematch.pk) as table:
            seat = table.seat_of(player.pk) or joining.sit_down(table, player, own.name)
            seat.key, seat.name = own.key, seat.name or own.name
            seat.save()
            if table.status == Status.WAITING:
                dealing.set_randomness(seat, randomness)
                if clocks.may_deal(table):
                    create.fill_and_deal(table)
    return table


def _create_rematch(old: Table, host: User) -> Table:
    staying = [s for s in old.people if not s.has_left or s.user_id == host.pk]
    computers = [seat for seat in old.seating if seat.level and seat.name]
    setup = replace(TableSetup.of(old), seats=max(2, len(staying) + len(computers)), listed=False)
    if not setup.rules.can_deal(setup.seats):  # fewer seats may mean one deck less
        setup = replace(setup, rules=replace(setup.rules, hand=None))
    # The old table's page has shown this seed's digest.
    table = create.create_table(
        host, setup, starts_when_full=True, next_seed=dealing.unused_seed(old.next_seed)
    )
    for seat in staying:
        if seat.user_id and seat.user_id != host.pk and not seat.connected:
            table.invitations.create(sender=host, recipient_id=seat.user_id)
            broadcast.notifications_changed(seat.user_id)
    for seat, computer in zip(reversed(table.seating), reversed(computers), strict=False):
        seat.name, seat.level = computer.name, computer.level
        seat.save()
    return table
