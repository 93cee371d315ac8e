"""Votes to pause a game, or to end it with no result. Everyone must agree."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import ActionError
from games.models import Outcome, Table

from . import results
from .locking import locked_table

PAUSE, END = "pause", "end"


def agree(table_id: int, number: int, proposal: str) -> None:
    """Make a proposal, or join the one that stands."""
    with locked_table(table_id) as table:
        if not table.is_running or proposal not in (PAUSE, END):
            raise ActionError(_("There is nothing to agree to just now."))
        if table.proposal != proposal:
            _propose(table, proposal)
        seat = table.seating[number - 1]
        seat.agrees = True
        seat.save()
        count_votes(table)


def play_on(table_id: int, number: int) -> None:
    """One player is enough to turn a proposal down, or to end a pause."""
    with locked_table(table_id) as table:
        table.seating[number - 1].seen_at = timezone.now()
        table.seating[number - 1].save()
        if not table.proposal:
            table.paused = False
        _propose(table, "")


def count_votes(table: Table) -> None:
    if not (table.proposal and table.players and all(seat.agrees for seat in table.players)):
        return
    if table.proposal == END:
        results.end_game(table, Outcome.AGREED)
    else:
        table.paused = True
    _propose(table, "")


def _propose(table: Table, proposal: str) -> None:
    table.proposal = proposal
    table.seats.update(agrees=False)
    for seat in table.seating:
        seat.agrees = False
