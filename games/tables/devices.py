"""Several people on one device. One of them holds it and has a user; the rest are companions."""

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.common.errors import ActionError, StaleVersionError

from . import hosting, joining, offers, presence
from .create import TableSetup
from .locking import locked_table
from .state import build_state


def add_companion(table_id: int, player: User, name: str, known_as: int | None = None) -> None:
    """Seat someone by `name` or, if the table's kind says who may come, by their id there."""
    with hosting.locked_for(table_id, player, offers.why_not_add_companion) as table:
        state, own = build_state(table), table.seat_of(player.pk)
        assert own is not None
        if any(known_as and seat.known_as == known_as for seat in table.companions_of(own)):
            return
        if state.waiting.companions is None:
            known_as = None
        elif not (name := dict(state.waiting.companions).get(known_as or 0, "")):
            raise ActionError(_("Choose someone who is not at the table yet."))
        for seat in table.seating:
            if names.key(seat.name) == names.key(name) and not (seat.level or known_as):
                taken = _("Someone at this table is already called %(name)s.")
                raise ActionError(taken % {"name": seat.name})
        if state.empty_seats <= len(state.waiting.held_for_ids):
            hosting.reseat(table, TableSetup.of(table).with_seats(len(table.seating) + 1), player)
        joining.seat_companion(table, own, name, known_as)


def set_uncovered(table_id: int, number: int, version: int, is_uncovered: bool) -> None:
    """Show or hide the hand on turn, on the device of seat `number`. The turn's end hides it."""
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_play(state, state.seats[number - 1]))
        if version != table.version or table.game.round_over:
            raise StaleVersionError
        if table.game.turn not in state.device_of(number):
            raise ActionError(_("The player on turn does not use this device."))
        presence.mark_present(table.seating[number - 1])
        table.is_uncovered = is_uncovered
