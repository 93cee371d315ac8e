"""The leaderboards as ranked rows, for the players and the admin alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.forms import level_called
from games.common.opponents import LADDER
from games.models import Award, Season, Standing

from .ratings import rating_for
from .standings import EXPERIENCE, RATING, Period, ended_seasons, periods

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
    boards, present, seasons = board_labels(), periods(), ended_seasons()
    board = query.get("board", "")
    board = str(level_called(board) or board)
    board = board if board in boards else EXPERIENCE
    spans = present | {span.key: span for span in seasons.values()}
    period = query["period"] if query.get("period") in spans else "all"
    labels = {"week": _("This week"), "month": _("This month"), "all": _("All time")}
    period_labels = {key: labels.get(key) or Season.objects.last() for key in present}
    period_labels |= {span.key: season for season, span in seasons.items()}
    span, is_over = spans[period], period not in present
    return {
        "boards": {
            key: label
            for key, label in boards.items()
            if key == board or is_over or has_ranks(key, span.key)
        },
        "board": board,
        "heading": boards[board],
        "periods": {
            key: label
            for key, label in period_labels.items()
            if key == period or key not in present or has_ranks(board, present[key].key)
        },
        "period": period,
        "period_label": period_labels[period],
        "span": span,
        "is_over": is_over,
        "ranks": final_list(board, span) if is_over else top_list(board, span.key, player),
    }


def has_ranks(board: str = EXPERIENCE, period: str = "all") -> bool:
    """Whether anyone is on that list. No link leads to an empty one."""
    return Standing.objects.filter(board=board, period=period, shown=True).exists()


def top_list(board: str, period: str, player: User | None) -> list[Rank]:
    rows = Standing.objects.filter(board=board, period=period)
    return rank_rows(rows, rows.filter(shown=True), "value", player)


def final_list(board: str, season: Period) -> list[Rank]:
    """Sum up a season that is over. Standings are stored only for the present periods."""
    awards = Award.objects.filter(voided=False, granted_at__lt=season.end)
    shown = awards.filter(user__unlisted=False, user__banned=False).exclude(user__name="")
    during, by_user = Q(granted_at__gte=season.start), shown.values_list("user")
    if board == RATING:  # as it stood at the end, for those who had a rated game
        rated = shown.filter(during, mu_change__isnull=False).values("user")
        sums = by_user.filter(user__in=rated).annotate(value=Sum("mu_change"))
    elif board == EXPERIENCE:
        sums = by_user.filter(during, points__gt=0).annotate(value=Sum("points"))
    else:
        sums = by_user.filter(during, against=board, on_win_lists=True).annotate(value=Count("pk"))
    best = dict(sums.order_by("-value", "user")[:MAX_ROWS])
    values = [rating_for(value) if board == RATING else value for value in best.values()]
    users = User.objects.in_bulk(best)
    pairs = zip(best, values, strict=True)
    return [Rank(values.index(value) + 1, users[pk], value) for pk, value in pairs]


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
