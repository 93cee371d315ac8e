"""A new game for the people who were there at the end of one."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.models import User
from games.models import Level, Status, Table
from games.models.invitation import InvitationKind

from . import clocks, create, dealing, invitations, joining, offers, terms
from .access import require_seat
from .create import TableSetup
from .locking import locked_table
from .state import build_state


@transaction.atomic
def join_rematch(table_id: int, player: User | None, randomness: str = "", level: int = 0) -> Table:
    """The first to ask creates the table, and it starts when the others have joined.

    Someone who played only computers may ask for those of another `level`.
    """
    with locked_table(table_id) as old:
        player, number = require_seat(old, player)
        state, own = build_state(old), old.seating[number - 1]
        offers.require(offers.why_not_rematch(state, state.seats[number - 1]))
        if old.rematch is None or old.rematch.status == Status.FINISHED:
            limits.TABLES.hit(player.pk)
            partners = offers.rematch_partners(state, state.seats[number - 1])
            level = level if state.against_computers else 0
            old.rematch = _create_rematch(old, player, [seat.user_id for seat in partners], level)
        with locked_table(old.rematch.pk) as table:
            if table.status == Status.WAITING:
                if (seat := table.seat_of(player.pk)) is None:
                    seat = joining.sit_down(table, player, own.name)
                    terms.note_change(table, seat, old.terms)  # its host may have changed them
                seat.name = seat.name or own.name
                seat.requested_at = timezone.now()
                seat.save()
                dealing.set_randomness(seat, randomness)
                if clocks.may_deal(table):
                    create.fill_and_deal(table)
        old.rematch = table
    return table


def _create_rematch(old: Table, host: User, partner_ids: list[int | None], level: int) -> Table:
    setup, coming = replace(TableSetup.of(old), listed=False), [host.pk, *partner_ids]
    former = next(seat for seat in old.people if seat.user_id == host.pk)
    if setup.rules.partners or any(seat.is_companion for seat in old.seating):
        # Everyone keeps their seat, and a computer comes for one who does not.
        own = former.number
        computers = {s.number: s for s in old.seating if old.holder_of(s).user_id not in coming}
    else:
        own, old_computers = 1, (seat for seat in old.seating if seat.level)
        computers = dict(enumerate(old_computers, start=len(coming) + 1))
        setup = setup.with_seats(len(coming) + len(computers))
    # The old table's page has shown this seed's digest.
    seed = dealing.unused_seed(old.next_seed)
    created = create.create_table(
        host, setup, own, kind=old.kind, starts_when_full=True, next_seed=seed
    )
    with locked_table(created.pk) as table:
        for partner in User.objects.filter(pk__in=partner_ids):
            invitations.send(table, host, partner, InvitationKind.REMATCH)
        joining.bring_companions(table, table.seating[own - 1], former)
        for number, replaced in computers.items():
            seat = table.seating[number - 1]
            if level or not replaced.level:
                joining.seat_computer(table, seat, level or Level.MEDIUM)
            else:
                seat.give_to_computer(replaced.name, replaced.level)
                seat.save()
    return table
