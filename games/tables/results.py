"""Ending rounds and games. Every game ends through `end_game`."""

from django.utils import timezone

from games.leaderboards import awards
from games.models import DailyEntry, Kind, Outcome, Status, Table

from . import invitations
from .locking import locked_table


def end_round(table: Table) -> None:
    if table.game.winner or table.kind != Kind.GAME:
        end_game(table, Outcome.PLAYED_OUT)
    else:
        table.status = Status.BETWEEN_ROUNDS


def end_game(table: Table, outcome: Outcome) -> None:
    if table.status == Status.FINISHED:
        return
    table.status, table.outcome, table.finished_at = Status.FINISHED, outcome, timezone.now()
    table.paused, table.proposal, table.calls_until = False, "", None
    invitations.withdraw(table)
    if outcome == Outcome.PLAYED_OUT:
        set_company(table)
        if table.daily_id:
            DailyEntry.objects.filter(table=table).update(score=table.game.results[0][0])
    if table.kind == Kind.GAME and table.gives_awards and outcome != Outcome.CLOSED:
        awards.grant(table)


def set_company(table: Table) -> None:
    """Games between the same people get the same `company`, by which their wins are counted."""
    people = sorted(seat.user_id or 0 for seat in table.people)
    table.company = " ".join(map(str, people)) if len(people) > 1 else ""


def close_table(table_id: int, outcome: Outcome) -> None:
    with locked_table(table_id) as table:
        end_game(table, outcome)
