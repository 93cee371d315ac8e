"""A player's unfinished games, as rows in a list."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Member, Seat, Status
from games.models.seat import SeatStatus
from games.tables import clocks
from games.tables.access import require_seat
from games.tables.kinds import TableKind, kind_of
from games.tables.locking import locked_table


class TableRow(NamedTuple):
    code: str
    kind: TableKind
    others: str
    state: str
    scores: list[tuple[str, int]]  # by name, the player's own first; none before the deal
    moved_at: datetime
    needs_you: bool
    waits_for_people: bool  # other than this player
    has_left: bool
    is_slow: bool
    version: int
    may_put_away: bool
    is_put_away: bool
    is_overdue: bool  # a deal of the day whose day is over


def tables_in_progress(player: User | None) -> list[TableRow]:
    """Return the player's unfinished games, first those that wait for them."""
    if player is None:
        return []
    places = Member.objects.active().filter(club=OuterRef("table__club"), user=OuterRef("user"))
    seats = (
        player.seats.exclude(table__status=Status.FINISHED)
        .exclude(state=SeatStatus.RESIGNED)
        .filter(Q(table__club=None) | Exists(places))
    )
    rows = map(
        _row,
        seats.select_related("table").prefetch_related("table__seats").order_by("-table__moved_at"),
    )
    return sorted(rows, key=lambda row: not row.needs_you)


def set_put_away(table_id: int, player: User | None, version: int | None) -> None:
    """The game goes on. It is only left off the player's lists, while it is at that `version`."""
    with locked_table(table_id) as table:
        seat = table.seating[require_seat(table, player)[1] - 1]
        seat.put_away_at = version
        seat.save(update_fields=["put_away_at"])


def _row(own: Seat) -> TableRow:
    table = own.table
    others = [seat for seat in table.seating if seat != own and not seat.is_empty]
    has_left = own.state == SeatStatus.LEFT
    is_full = table.status == Status.WAITING and len(others) + 1 == len(table.seating)
    is_to_start = is_full and table.host_id == own.user_id and not table.starts_when_full
    is_asked = bool(table.proposal) and not own.agrees
    awaited = clocks.awaited_seats(table)
    is_on_turn = not table.paused and clocks.must_act(table, own)
    needs_you = not has_left and (is_to_start or is_asked or is_on_turn)
    waits_for_people = not needs_you and (table.paused or bool(awaited))
    named = [(_("You"), own), *((seat.display_name, seat) for seat in others)]
    scores = [(name, table.game.totals[seat.number - 1]) for name, seat in named]
    if table.status == Status.WAITING:
        state, scores = _("Ready to start") if is_full else _("Waiting for players"), []
    elif has_left:
        state = _("A computer has stepped in")
    elif table.paused:
        state = _("Paused")
    elif needs_you:
        state = _("Your turn") if is_on_turn else _("Waiting for your answer")
    elif len(awaited) == 1:
        state = _("Waiting for %(name)s") % {"name": awaited[0].display_name}
    else:
        state = _("Waiting for the others")
    is_awaited = needs_you or table.status == Status.WAITING
    may_put_away = len(table.people) == 1 or not is_awaited  # nobody may be kept waiting by it
    return TableRow(
        code=table.code,
        kind=kind_of(table),
        others=", ".join(seat.display_name for seat in others),
        state=state,
        scores=scores,
        moved_at=table.moved_at,
        needs_you=needs_you,
        waits_for_people=waits_for_people,
        has_left=has_left,
        is_slow=table.is_slow,
        version=table.version,
        may_put_away=may_put_away,
        is_put_away=may_put_away and own.put_away_at == table.version,
        is_overdue=bool(table.daily_id) and not kind_of(table).is_sealed(table),
    )
