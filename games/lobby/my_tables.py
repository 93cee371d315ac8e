"""A player's unfinished games, as rows in a list."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.numbers import score
from games.models import Seat, Status
from games.models.seat import SeatStatus
from games.tables import clocks


class TableRow(NamedTuple):
    url: str
    others: str
    state: str
    scores: str
    needs_you: bool


def tables_in_progress(player: User | None, seat_keys: list[str]) -> list[TableRow]:
    """Those that wait for this player first. `seat_keys` come from private links."""
    if player is None and not seat_keys:
        return []
    held = Q(user=player) if player else Q(pk=None)
    if seat_keys:
        held |= Q(key__in=seat_keys, user__isnull=False)
    seats = (
        Seat.objects.filter(held)
        .exclude(table__status=Status.FINISHED)
        .exclude(state=SeatStatus.RESIGNED)
    )
    rows = map(
        _row,
        seats.select_related("table").prefetch_related("table__seats").order_by("-table__moved_at"),
    )
    return sorted(rows, key=lambda row: not row.needs_you)


def _row(own: Seat) -> TableRow:
    table = own.table
    others = [seat for seat in table.seating if seat != own and not seat.is_empty]
    names = ", ".join(seat.display_name for seat in others) or _("Your new table")
    if table.status == Status.WAITING:
        return TableRow(table.get_absolute_url(), names, _("Waiting for players"), "", False)
    needs_you = clocks.must_act(table, own) and own.state != SeatStatus.LEFT
    scores = " · ".join(score(table.game.totals[s.number - 1]) for s in (own, *others))
    state = _("Your turn") if needs_you else _("Waiting for the others")
    if own.state == SeatStatus.LEFT:
        state = _("A computer stands in")
    return TableRow(table.get_absolute_url(), names, state, scores, needs_you)
