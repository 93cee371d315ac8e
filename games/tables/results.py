"""Ending rounds and games. Every game ends through `end_game`."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Outcome, Seat, Source, Status, Table
from games.models.seat import SeatStatus
from games.models.table import WITH_A_RESULT, Proposal

from . import clocks, events, invitations, presence
from .kinds import kind_of
from .locking import locked_table

SILENCE_TIMEOUT = timedelta(minutes=2)


def end_round(table: Table) -> None:
    table.status = Status.BETWEEN_ROUNDS
    if table.rated:
        _resign_the_silent(table)
    if table.is_slow and not table.against_computers:
        _go_on_without_the_absent(table)
    events.announce(events.round_ended, table)
    if kind_of(table).is_over(table):
        end_game(table, Outcome.PLAYED_OUT)
    elif table.is_last_round:
        end_game(table, Outcome.LAST_ROUND)
    drop_last_round_proposal(table)


def drop_last_round_proposal(table: Table) -> None:
    """Let it lapse as a round ends or begins, so that nobody can answer once they know more."""
    if table.proposal == Proposal.LAST_ROUND:
        table.propose("")


def resign(table: Table, seat: Seat) -> None:
    seat.change_state(SeatStatus.RESIGNED)
    seat.save()
    if not seat.saw_deal:
        end_game(table, Outcome.CANCELLED)
    elif table.count_sides(s for s in table.people if s.state != SeatStatus.RESIGNED) <= 1:
        end_game(table, Outcome.RESIGNED)


def end_game(table: Table, outcome: Outcome) -> None:
    if table.status == Status.FINISHED:
        return
    if (
        table.rated
        and outcome in WITH_A_RESULT
        and not all(seat.saw_deal for seat in table.seating)
    ):
        outcome = Outcome.CANCELLED
    table.status, table.outcome, table.finished_at = Status.FINISHED, outcome, timezone.now()
    table.paused, table.paused_until, table.proposal, table.calls_until = False, None, "", None
    invitations.withdraw(table)
    for seat in table.people:  # whoever is at the page is there at the end, for a rematch
        presence.end_call(seat)
        if seat.state == SeatStatus.ABSENT and seat.connected:
            seat.change_state(SeatStatus.PLAYING)
            seat.save()
    if table.has_result:
        set_company(table)
    kind_of(table).store_result(table)
    table.latecomers = []  # the kind has them now
    events.announce(events.game_ended, table)


def close_table(table_id: int, outcome: Outcome) -> None:
    with locked_table(table_id) as table:
        end_game(table, outcome)


def set_company(table: Table) -> None:
    """Games between the same people get the same `company`, by which their wins are counted."""
    table.company = company_of(seat.user_id or 0 for seat in table.people)


def company_of(user_ids: Iterable[int]) -> str:
    people = sorted(user_ids)
    return " ".join(map(str, people)) if len(people) > 1 else ""


def _go_on_without_the_absent(table: Table) -> None:
    """They are ready at once, and are shown how the round ended when they come."""
    mover = table.game.history[-1].seat if table.game.history else None
    for seat in table.players:
        # Without scripts, the one who has just moved has no socket, and is on the way to the page.
        is_coming = not (seat.connected or clocks.is_away_for(seat, clocks.PRESENCE_GRACE))
        if not (clocks.is_looking(seat) or (is_coming and seat.number == mover)):
            seat.ready = True
            seat.save(update_fields=["ready"])


def _resign_the_silent(table: Table) -> None:
    absent = [seat for seat in table.people if seat.state == SeatStatus.ABSENT]
    last_heard = {seat: _last_heard(table, seat) for seat in absent}
    for seat in sorted(absent, key=lambda seat: last_heard[seat]):
        if table.is_running and timezone.now() - last_heard[seat] >= SILENCE_TIMEOUT:
            resign(table, seat)


def _last_heard(table: Table, seat: Seat) -> datetime:
    own_moves = table.moves.filter(seat=seat.number, by=Source.PERSON)
    moved_at: datetime = own_moves.aggregate(at=Max("made_at", default=seat.seen_at))["at"]
    return max(moved_at, seat.seen_at)
