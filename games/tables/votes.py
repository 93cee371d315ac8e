"""Votes to pause a game, to play on, or to end it with no result. Everyone must agree."""

from datetime import timedelta

from django.utils import timezone

from games.common.errors import StaleVersionError
from games.models import Clock, Outcome, Table
from games.models.seat import SeatStatus
from games.models.table import Proposal

from . import clocks, invitations, offers, presence, reminders, results
from .kinds import kind_of
from .locking import locked_table
from .state import build_state


def longest_pause(clock: int) -> timedelta:
    return timedelta(days=7 if clock >= Clock.DAY else 1)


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
        if table.proposal:
            reminders.ask_to_answer(table)


def play_on(table_id: int, number: int, declined: str | None = None) -> None:
    """Turn the `declined` proposal down, for which one player is enough, or ask to end a pause."""
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_play_on(state, state.seats[number - 1]))
        is_back = table.paused and not declined and table.proposal in ("", Proposal.PLAY_ON)
        if not is_back and declined not in (None, table.proposal):
            raise StaleVersionError
        seat = table.seating[number - 1]
        presence.mark_present(seat)
        if not (is_back or table.proposal == Proposal.PLAY_ON):
            _propose(table, "")
            return
        if not table.proposal:
            _propose(table, Proposal.PLAY_ON)
        seat.agrees = is_back
        if not seat.connected:
            seat.requested_at = timezone.now()
        seat.save()
        count_votes(table)
        if is_back and table.paused:
            reminders.ask_to_answer(table)


def resume_if_due(table: Table) -> None:
    if clocks.may_resume(table):
        table.paused, table.paused_until, table.moved_at = False, None, timezone.now()
        if table.proposal == Proposal.PLAY_ON:
            _propose(table, "")


def count_votes(table: Table) -> None:
    if not table.proposal:
        return
    voters = table.players
    # The absent count too, or one who is losing could void the game alone.
    if table.rated and table.proposal == Proposal.END:
        voters = [seat for seat in table.people if seat.state != SeatStatus.RESIGNED]
    elif kind_of(table).absent_must_agree and table.proposal == Proposal.END:
        staying = (SeatStatus.PLAYING, SeatStatus.ABSENT)
        voters = [seat for seat in table.people if seat.state in staying]
    if not any(seat.agrees for seat in voters):  # whoever proposed it has gone
        _propose(table, "")
    elif table.proposal == Proposal.PLAY_ON:
        invitations.call_back(table)
        resume_if_due(table)
    elif all(seat.agrees for seat in voters):
        if table.proposal == Proposal.END:
            results.end_game(table, Outcome.AGREED)
        else:
            table.paused, table.paused_until = True, timezone.now() + longest_pause(table.clock)
        _propose(table, "")


def _propose(table: Table, proposal: str) -> None:
    if table.proposal == Proposal.PLAY_ON:
        invitations.withdraw(table)
    table.proposal = proposal
    table.seats.update(agrees=False)
    for seat in table.seating:
        seat.agrees = False
