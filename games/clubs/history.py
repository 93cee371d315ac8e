"""What a club has played: its games, and how two members stand against each other."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.models import Club, ClubGame, ClubScore, Member, Placing, Table
from games.models.club_game import WHOLE_GAME

from .league import counted_scores

GAMES_PER_PAGE = 20


class HeadToHead(NamedTuple):
    opponent: Member
    ahead: int
    level: int
    behind: int


def with_scores(games: QuerySet[ClubGame]) -> QuerySet[ClubGame]:
    return games.prefetch_related(Prefetch("scores", ClubScore.objects.select_related("member")))


def finished_games(club: Club) -> QuerySet[ClubGame]:
    games = club.games.filter(has_result=True, finished_at__isnull=False)
    tables = Prefetch("table", Table.objects.only("code"))
    games = with_scores(games.order_by("-finished_at", "-pk"))
    return games.prefetch_related("evening", tables, "table__seats__placing")


def page_of(game: ClubGame) -> int:
    """Return the page of the history that a finished game is on."""
    later = Q(finished_at__gt=game.finished_at) | Q(finished_at=game.finished_at, pk__gt=game.pk)
    return finished_games(game.club).filter(later).count() // GAMES_PER_PAGE + 1


def head_to_head(member: Member) -> list[HeadToHead]:
    own = counted_scores().filter(member=member)
    others = ClubScore.objects.filter(game__in=own.values("game"), share__isnull=False)
    own_place = ClubScore.objects.filter(game=OuterRef("game"), member=member).values("place")
    counts = (
        others.exclude(member=member)
        .annotate(own_place=Subquery(own_place))
        .values_list("member")
        .annotate(
            ahead=Count("pk", filter=Q(place__gt=F("own_place"))),
            level=Count("pk", filter=Q(place=F("own_place"))),
            behind=Count("pk", filter=Q(place__lt=F("own_place"))),
        )
    )
    opponents = member.club.members.in_bulk()
    rows = [HeadToHead(opponents[pk], *figures) for pk, *figures in counts]
    return sorted(rows, key=lambda row: (-row.ahead - row.level - row.behind, row.opponent.pk))


def csv_columns() -> list[str]:
    return [
        *(_("Game"), _("Date"), _("Tournament"), _("Real cards")),
        *(_("Player"), _("Place"), _("Points"), _("Counts in the league"), _("Weight")),
    ]


def csv_rows(club: Club) -> Iterator[list[Any]]:
    """One for each member in each game, oldest first."""
    members = {pk: str(member) for pk, member in club.members.in_bulk().items()}
    # Or whoever reads the file would take them for one player.
    nameless = club.members.filter(name="").order_by("pk")[1:]
    members |= {member.pk: f"{member} {number}" for number, member in enumerate(nameless, start=2)}
    evenings = dict(club.evenings.values_list("pk", "name"))
    answers = {True: _("Yes"), False: _("No")}
    scores = ClubScore.objects.filter(game__club=club, game__has_result=True, place__isnull=False)
    rows = scores.annotate(overall_place=F("place") + _computers_ahead()).values_list(
        *("game", "game__finished_at", "game__evening", "game__sheet", "game__is_struck"),
        *("game__is_voided", "member", "overall_place", "total", "share"),
        *("game__has_totals", "game__past_import", "game__weight"),
        named=True,
    )
    ordered = rows.order_by("game__finished_at", "game", "place", "seat")
    for number, (_game, lines) in enumerate(groupby(ordered, lambda row: row.game), start=1):
        for row in lines:
            counts = row.share is not None and not (row.game__is_struck or row.game__is_voided)
            yield [
                *(number, row.game__finished_at, evenings.get(row.game__evening, "")),
                *(
                    "" if row.game__past_import else answers[bool(row.game__sheet)],
                    members[row.member],
                ),
                *(row.overall_place, row.total if row.game__has_totals else None, answers[counts]),
                row.game__weight / WHOLE_GAME,
            ]


def _computers_ahead() -> Count:
    """For each score, the computers and latecomers that came before it at its table."""
    own = Placing.objects.filter(seat__table=OuterRef("game__table"), seat__number=OuterRef("seat"))
    is_ahead = Q(game__table__seats__placing__place__lt=Subquery(own.values("place")))
    is_unplaced = Q(game__table__seats__level__gt=0) | Q(game__table__seats__came_late=True)
    return Count("game__table__seats", filter=is_ahead & is_unplaced)
