"""A top list as ranked rows."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Level, Standing

from .standings import EXPERIENCE, RATING

MAX_ROWS = 50


class Rank(NamedTuple):
    number: int
    user: User
    value: int


def board_labels() -> dict[str, str]:
    wins = {
        level: _("Wins: %(level)s") % {"level": label.lower()} for level, label in Level.choices
    }
    return {EXPERIENCE: _("Experience"), RATING: _("Rating"), **wins}


def top_list(board: str, period: str, player: User | None) -> list[Rank]:
    rows = Standing.objects.filter(board=board, period=period)
    own = rows.filter(user=player).values_list("value", flat=True).first() if player else 0
    return rank_rows(rows.filter(shown=True), "value", player, own or 0)


def rank_rows(rows: QuerySet[Any], field: str, player: User | None, own: int) -> list[Rank]:
    """The best, and then the player if they are not among them. Equals share a place."""
    ranks: list[Rank] = []
    for number, row in enumerate(
        rows.select_related("user").order_by(f"-{field}", "user")[:MAX_ROWS], 1
    ):
        tied = ranks and ranks[-1].value == getattr(row, field)
        ranks.append(Rank(ranks[-1].number if tied else number, row.user, getattr(row, field)))
    if player and all(rank.user != player for rank in ranks):
        ranks.append(Rank(rows.filter(**{f"{field}__gt": own}).count() + 1, player, own))
    return ranks
