"""A player's level, records, statistics and games. Voided results count in none of the figures."""

from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from games.coach import FEWEST_TO_COMPARE, level_like
from games.coach.puzzle_kinds import LABELS, PuzzleKind
from games.common.numbers import score
from games.common.opponents import LADDER, opponent_at
from games.leaderboards import computer_ratings, ratings
from games.leaderboards.levels import Progress
from games.models import Award, ClubGame, ClubScore, Member, Outcome, Placing, Review, Seat
from games.tables.kinds import whole_game_names

from . import charts
from .luck import luck_over_time

GAMES_A_PAGE = 20
MAX_RIVALS = MAX_CLUB_GAMES = 10


class Rival(NamedTuple):
    user: User
    wins: int  # the games in which the profile's owner came before them
    losses: int


class PuzzleRow(NamedTuple):
    kind: str
    tried: int
    missed: int
    percent_missed: int


class StatisticsRow(NamedTuple):
    label: str
    games: int
    wins: int
    average: int | None  # points a round


class GameRow(NamedTuple):
    award: Award
    rating_change: int | None
    seats: list[Seat]  # the owner's first


def profile_context(user: User, viewer: User | None, page: str) -> dict[str, Any]:
    awards = user.awards.filter(voided=False)
    sums = {
        "games": Count("pk"),
        "wins": Count("pk", filter=Q(won=True)),
        "all_rounds": Sum("rounds", default=0),
        "all_points": Sum("total", default=0),
    }
    overall = awards.aggregate(**sums, experience=Sum("points", default=0), skill=Sum("mu_change"))
    by_level = {row["against"]: row for row in awards.values("against").annotate(**sums)}
    labels = {0: _("People")} | {each.level.value: str(each) for each in LADDER}
    rows = [(label, by_level[key]) for key, label in labels.items() if key in by_level]
    club_scores = _club_scores_without_awards(user)
    in_clubs = club_scores.aggregate(games=Count("pk"), wins=Count("pk", filter=Q(place=1)))
    statistics: list[StatisticsRow] = [_statistics_row(label, row) for label, row in rows]
    if in_clubs["games"]:  # whose rounds are not counted
        statistics.append(StatisticsRow(_("Real cards and tournaments"), **in_clubs, average=None))
    overall |= {name: overall[name] + count for name, count in in_clubs.items()}
    course = list(awards.order_by("pk").values_list("granted_at", "won", "mu_change"))
    # Whom they play in their clubs is shown to nobody else.
    shown = Q() if viewer == user else Q(seat__table__club=None)
    games, reviews = _games_page(user.awards.filter(shown), page), _latest_reviews(user)
    losses = [(at, loss) for at, loss, _decisions in reviews]
    can_compare = bool(reviews) and reviews[-1][2] >= FEWEST_TO_COMPARE
    return {
        "progress": Progress(overall["experience"]),
        "overall": overall,
        "rating": None if overall["skill"] is None else ratings.rating_for(overall["skill"]),
        "statistics": [*statistics, _statistics_row(_("Total"), overall)] if statistics else [],
        "records": _records(awards, [won for _at, won, _change in course]),
        "rivals": _rivals(user, awards.filter(shown), viewer),
        "wins_chart": charts.wins_over_time([(at, won) for at, won, _change in course]),
        "rating_chart": charts.rating_over_time(
            [(at, change) for at, _won, change in course if change is not None]
        ),
        "loss_chart": charts.loss_over_time(losses),
        "last_loss": losses[-1][1] if losses else None,
        "plays_like": opponent_at(level_like(losses[-1][1])) if can_compare else None,
        "luck": luck_over_time(Placing.objects.filter(seat__award__in=awards)),
        "computer_rating": computer_ratings.rating_of(user),
        **_puzzle_context(user),
        "page": games,
        "club_games": _latest_club_games(club_scores) if viewer == user else [],
        "history": [_game_row(award) for award in games],
    }


def _statistics_row(label: str, sums: dict[str, int]) -> StatisticsRow:
    average = round(sums["all_points"] / sums["all_rounds"]) if sums["all_rounds"] else None
    return StatisticsRow(label, sums["games"], sums["wins"], average)


def _club_scores_without_awards(user: User) -> QuerySet[ClubScore]:
    """Return the user's results on score sheets and at evenings, as far as a league counts them."""
    counts = Q(game__has_result=True, game__is_struck=False, game__is_voided=False)
    has_no_award = Q(game__table=None) | Q(game__evening__isnull=False)
    own = ClubScore.objects.filter(counts, has_no_award, member__user=user, share__isnull=False)
    return own.filter(game__past_import=None)  # an organiser's file must not change a profile


def _latest_club_games(scores: QuerySet[ClubScore]) -> QuerySet[ClubGame]:
    """Only of clubs in which they still have their place."""
    own = scores.filter(member__in=Member.objects.active())
    games = ClubGame.objects.filter(pk__in=own.values("game")).order_by("-finished_at", "-pk")
    return games.prefetch_related("scores__member", "evening", "table__seats__placing")[
        :MAX_CLUB_GAMES
    ]


def _latest_reviews(user: User) -> list[tuple[datetime, float, int]]:
    """Return the time, loss a decision and decisions of their latest reviews, oldest first."""
    reviews = Review.objects.filter(
        table__kind__in=whole_game_names(),
        table__seats__user=user,
        seat=F("table__seats__number"),
        loss__isnull=False,
    )
    latest = reviews.order_by("-table").values_list("table__created_at", "loss", "wanted")
    return [(at, loss or 0, decisions) for at, loss, decisions in latest[: charts.MAX_POINTS]][::-1]


def _puzzle_context(user: User) -> dict[str, Any]:
    """The kinds that the player misses most come first."""
    kinds = user.puzzle_attempts.values_list("kind").annotate(
        Count("pk"), missed=Count("pk", filter=Q(solved=False)), change=Sum("mu_change")
    )
    rows = [
        PuzzleRow(_(LABELS[PuzzleKind(kind)]), tried, missed, round(100 * missed / tried))
        for kind, tried, missed, _change in kinds
    ]
    return {
        "puzzles": sorted(rows, key=lambda row: (-row.percent_missed, row.kind)),
        "puzzle_rating": ratings.rating_for(sum(change for *_counts, change in kinds)),
    }


def _records(awards: QuerySet[Award], results: list[bool]) -> list[tuple[str, str]]:
    won_to_500 = Q(
        won=True, seat__table__outcome=Outcome.PLAYED_OUT, seat__table__rules__contains="target=500"
    )
    best = awards.filter(rounds__gt=0).aggregate(
        round=Max("best_round"),
        final=Max("seat__placing__total"),
        quickest=Min("rounds", filter=won_to_500),
    )
    streak = max((len(list(run)) for won, run in groupby(results) if won), default=None)
    records = [
        (_("Best round"), best["round"]),
        (_("Highest final score"), best["final"]),
        (_("Most wins in a row"), streak),
        (_("Fewest rounds to 500"), best["quickest"]),
    ]
    return [(label, score(value)) for label, value in records if value is not None]


def _rivals(user: User, awards: QuerySet[Award], viewer: User | None) -> list[Rival]:
    """The people met most often, and first the viewer if the two have met."""
    meetings = awards.annotate(
        other=F("seat__table__seats__user"),
        lead=F("seat__table__seats__placing__place") - F("seat__placing__place"),
    )
    tallies = meetings.values_list("other").annotate(
        wins=Count("pk", filter=Q(lead__gt=0)), losses=Count("pk", filter=Q(lead__lt=0))
    )
    met = {other: (wins, losses) for other, wins, losses in tallies if other not in (None, user.pk)}
    viewer_id = viewer.pk if viewer else None
    ids = sorted(met, key=lambda pk: (pk != viewer_id, -sum(met[pk]), pk))[:MAX_RIVALS]
    users = User.objects.in_bulk(ids)
    return [Rival(users[pk], *met[pk]) for pk in ids if pk in users]


def _games_page(awards: QuerySet[Award], number: str) -> Page[Award]:
    awards = awards.select_related("seat__table", "seat__placing").defer("seat__table__snapshot")
    awards = awards.prefetch_related("seat__table__seats__placing").order_by("-pk")
    return Paginator(awards, GAMES_A_PAGE).get_page(number)


def _game_row(award: Award) -> GameRow:
    seats = sorted(award.seat.table.seating, key=lambda seat: seat != award.seat)
    return GameRow(award, ratings.change_of(award), seats)
