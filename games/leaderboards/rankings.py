"""The leaderboards as ranked rows, for the players and the admin alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.forms import level_called
from games.common.opponents import LADDER
from games.models import Season, Standing

from .standings import EXPERIENCE, RATING, periods

MAX_ROWS = 50


class Rank(NamedTuple):
    number: int | None  # none for a viewer who is not on the list
    user: User
    value: int


def board_labels() -> dict[str, str]:
    wins = {str(each.level): _("Wins against %(name)s") % {"name": each} for each in LADDER}
    return {EXPERIENCE: _("Experience"), RATING: _("Rating"), **wins}


def list_context(query: Mapping[str, Any], player: User | None) -> dict[str, Any]:
    """The list that a page's query asks for, and the tabs that lead to the others."""
    boards, present = board_labels(), periods()
    board = query.get("board", "")
    board = str(level_called(board) or board)
    board = board if board in boards else EXPERIENCE
    period = query["period"] if query.get("period") in present else "all"
    labels = {"week": _("This week"), "month": _("This month"), "all": _("All time")}
    period_labels = {key: labels.get(key) or Season.objects.last() for key in present}
    return {
        "boards": boards,
        "board": board,
        "heading": boards[board],
        "periods": period_labels,
        "period": period,
        "period_label": period_labels[period],
        "ranks": top_list(board, present[period].key, player),
    }


def top_list(board: str, period: str, player: User | None) -> list[Rank]:
    rows = Standing.objects.filter(board=board, period=period)
    return rank_rows(rows, rows.filter(shown=True), "value", player)


def rank_rows(
    rows: QuerySet[Any], listed: QuerySet[Any], field: str, player: User | None
) -> list[Rank]:
    """The best, and then the player if they are not among them. Equals share a place."""
    ranks: list[Rank] = []
    best = listed.select_related("user").order_by(f"-{field}", "user")[:MAX_ROWS]
    for number, row in enumerate(best, 1):
        tied = ranks and ranks[-1].value == getattr(row, field)
        ranks.append(Rank(ranks[-1].number if tied else number, row.user, getattr(row, field)))
    if player and all(rank.user != player for rank in ranks):
        own = rows.filter(user=player).values_list(field, flat=True).first() or 0
        better = listed.filter(**{f"{field}__gt": own})
        place = better.count() + 1 if listed.filter(user=player).exists() else None
        ranks.append(Rank(place, player, own))
    return ranks
