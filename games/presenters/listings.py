"""Tables as rows in a list."""

from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat, Status, Table


class Listing(NamedTuple):
    url: str
    others: str
    state: str
    scores: str
    needs_you: bool


def tables_in_progress(player: User | None) -> list[Listing]:
    """Those that wait for this player first."""
    if player is None:
        return []
    tables = (
        Table.objects.filter(seats__user=player, seats__has_left=False)
        .exclude(status=Status.FINISHED)
        .order_by("-moved_at")
        .prefetch_related(Prefetch("seats", Seat.objects.order_by("number"), to_attr="in_order"))
    )
    return sorted((_listing(table, player) for table in tables), key=lambda row: not row.needs_you)


def _listing(table: Table, player: User) -> Listing:
    table.seating = vars(table)["in_order"]
    own = next(seat for seat in table.seating if seat.user_id == player.pk)
    others = [seat for seat in table.seating if seat != own and not seat.is_empty]
    names = ", ".join(seat.name or _("Guest") for seat in others) or _("Your new table")
    if table.status == Status.WAITING:
        return Listing(table.get_absolute_url(), names, _("Waiting for players"), "", False)
    needs_you = table.game.turn == own.number if table.status == Status.PLAYING else not own.ready
    scores = " · ".join(
        f"{table.game.totals[s.number - 1]}".replace("-", "−") for s in (own, *others)
    )
    state = _("Your turn") if needs_you else _("Waiting for the others")
    return Listing(table.get_absolute_url(), names, state, scores, needs_you)
