"""Those who come when the cards have been dealt, at a kind of table that admits them."""

from accounts.models import User
from games.common.errors import StaleVersionError

from . import joining, offers, presence, seats
from .kinds import kind_of
from .locking import locked_table
from .state import build_state


def wait_for_next(table_id: int, player: User, *, is_wanted: bool) -> None:
    """Be counted in for the next game, or take back that and any request for a seat."""
    with locked_table(table_id) as table:
        offers.require(offers.why_not_wait(build_state(table), player.pk))
        if not is_wanted:
            seats.withdraw_claims(table, player.pk)
        elif player.pk not in table.latecomers:
            table.latecomers = [*table.latecomers, player.pk]


def let_in(table_id: int, by: int, number: int) -> None:
    """Give a computer's seat, with its cards and its score, to the one who has asked for it."""
    with locked_table(table_id) as table:
        state = build_state(table)
        own, target = state.seats[by - 1], state.seat(number)
        offers.require(offers.why_not_answer_claim(state, own, target, approved=True))
        seat, names = table.seating[number - 1], dict(state.admission.latecomers)
        if not (seat.level and (player := seat.claimant) and player.pk in names):
            raise StaleVersionError
        seats.withdraw_claims(table, player.pk)
        seat.give_to(player)
        seat.level, seat.fallback_level, seat.came_late = 0, 0, True
        presence.update_seat(seat)
        joining.name_seat(table, seat, names[player.pk])
        kind_of(table).note_latecomer(table, seat)
