"""Choosing partners before the deal."""

from accounts.models import User
from games.common.errors import StaleVersionError
from games.models import Table

from . import clocks, create, dealing, hosting, joining, offers
from .access import require_seat
from .create import TableSetup
from .locking import locked_table
from .state import build_state


def choose_partner(table_id: int, player: User, number: int, occupant: str = "") -> None:
    """Move the one in seat `number` opposite the player. `occupant` is whom they saw there."""
    with locked_table(table_id) as table:
        state = build_state(table)
        own, target = state.seats[require_seat(state, player)[1] - 1], state.seat(number)
        offers.require(offers.why_not_choose_partner(state, own, target))
        assert target is not None
        if occupant not in ("", str(target.user_id or target.name)):
            raise StaleVersionError
        opposite = state.partner_of(own)
        assert opposite is not None
        _swap(table, target.number, opposite.number)


def team_up(table_id: int, host: User, level: int, randomness: str, *, is_together: bool) -> None:
    """Seat two people with two computers, on one side or on one each.

    The game starts as soon as the other person has seen any change of the rules.
    """
    with hosting.locked_for(table_id, host, offers.why_not_team_up) as table:
        hosting.reseat(table, TableSetup.of(table).with_partners(), host)
        one, other = (seat.number for seat in table.seating if not (seat.is_empty or seat.level))
        opposite = table.game.after(table.game.after(one))
        if (other == opposite) != is_together:
            _swap(table, other, opposite if is_together else table.game.after(one))
        joining.fill_with_computers(table, level)
        dealing.set_randomness(table.seat_of(host.pk), randomness)
        table.keeps_chat = table.starts_when_full = True
        if clocks.may_deal(table):
            create.fill_and_deal(table)


def _swap(table: Table, one: int, other: int) -> None:
    seating = list(table.seating)
    seating[one - 1], seating[other - 1] = seating[other - 1], seating[one - 1]
    hosting.renumber(table, seating)
