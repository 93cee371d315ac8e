"""Votes to pause a game, or to end it with no result. Everyone must agree."""

from django.utils import timezone

from games.common.errors import StaleVersionError
from games.models import Outcome, Table
from games.models.seat import SeatStatus

from . import offers, presence, results
from .locking import locked_table
from .state import build_state


def agree(table_id: int, number: int, proposal: str, *, is_answer: bool = False) -> None:
    """Make a proposal, or join the one that stands. An answer never makes a new one."""
    with locked_table(table_id) as table:
        state = build_state(table)
        is_withdrawn = is_answer and table.proposal != proposal
        offers.require(
            offers.why_not_vote(state, state.seats[number - 1], "" if is_withdrawn else proposal)
        )
        if table.proposal != proposal:
            _propose(table, proposal)
        seat = table.seating[number - 1]
        presence.mark_present(seat)
        seat.agrees = True
        seat.save()
        count_votes(table)


def play_on(table_id: int, number: int, proposal: str | None = None) -> None:
    """One player is enough to turn `proposal` down or, if it is empty, to end a pause."""
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_play_on(state, state.seats[number - 1]))
        if proposal not in (None, table.proposal):
            raise StaleVersionError
        presence.mark_present(table.seating[number - 1])
        if table.paused and not table.proposal:
            table.paused, table.moved_at = False, timezone.now()
        _propose(table, "")


def count_votes(table: Table) -> None:
    if not table.proposal:
        return
    voters = table.players
    # The absent count too, or one who is losing could void the game alone.
    if table.rated and table.proposal == offers.END:
        voters = [seat for seat in table.people if seat.state != SeatStatus.RESIGNED]
    elif table.club_id and table.proposal == offers.END:
        staying = (SeatStatus.PLAYING, SeatStatus.ABSENT)
        voters = [seat for seat in table.people if seat.state in staying]
    if not any(seat.agrees for seat in voters):  # whoever proposed it has gone
        _propose(table, "")
    elif all(seat.agrees for seat in voters):
        if table.proposal == offers.END:
            results.end_game(table, Outcome.AGREED)
        else:
            table.paused = True
        _propose(table, "")


def _propose(table: Table, proposal: str) -> None:
    table.proposal = proposal
    table.seats.update(agrees=False)
    for seat in table.seating:
        seat.agrees = False
