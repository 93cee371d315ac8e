"""Votes to pause a game, to play on, or to end it early. Everyone must agree."""

from datetime import timedelta

from django.utils import timezone

from games.common.errors import StaleVersionError
from games.models import Clock, Outcome, Seat, Status, Table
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
    voters = _voters(table)
    if not any(seat.agrees for seat in voters):  # whoever proposed it has gone
        _propose(table, "")
    elif table.proposal == Proposal.PLAY_ON:
        invitations.call_back(table)
        resume_if_due(table)
    elif all(seat.agrees for seat in voters):
        if table.proposal == Proposal.END:
            results.end_game(table, Outcome.AGREED)
        elif table.proposal == Proposal.LAST_ROUND:
            table.is_last_round = True
            if table.status == Status.BETWEEN_ROUNDS:
                results.end_game(table, Outcome.LAST_ROUND)
        else:
            table.paused, table.paused_until = True, timezone.now() + longest_pause(table.clock)
        _propose(table, "")


def _voters(table: Table) -> list[Seat]:
    """The absent have a say in an end, or one player could void the game or stop it when ahead."""
    is_end, is_last_round = table.proposal == Proposal.END, table.proposal == Proposal.LAST_ROUND
    if table.rated and (is_end or is_last_round):
        return [seat for seat in table.people if seat.state != SeatStatus.RESIGNED]
    if is_last_round or (is_end and kind_of(table).absent_must_agree):
        staying = (SeatStatus.PLAYING, SeatStatus.ABSENT)
        return [seat for seat in table.people if seat.state in staying]
    return list(table.players)


def _propose(table: Table, proposal: str) -> None:
    if table.proposal == Proposal.PLAY_ON:
        invitations.withdraw(table)
    table.propose(proposal)
