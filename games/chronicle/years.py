"""A club's year, as one page tells it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.highlights import MAX_CLOSE
from games.clubs.league import ClubPeriod, League, all_leagues, counted_scores
from games.models import Club, Member

from .winners import evening_results


class YearScore(NamedTuple):
    game: int
    finished_at: datetime
    member: int
    place: int
    total: int
    scored: int  # without the head start
    best_round: int
    has_totals: bool
    past_import: int | None  # and then it has no rounds


@dataclass
class MemberYear:
    totals: list[int] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    streaks: list[int] = field(default_factory=lambda: [0])  # of wins, after each game

    @property
    def best_total(self) -> int | None:
        return max(self.totals, default=None)

    @property
    def best_round(self) -> int | None:
        return max(self.rounds, default=None)


class Feat(NamedTuple):
    label: str
    members: list[Member]
    figure: float
    day: datetime | None = None


class MonthBar(NamedTuple):
    month: date
    games: int
    top: int  # in percent of the chart's height


def year_context(club: Club, year: int) -> dict[str, Any] | None:
    """Return what the year's page shows, or None if no game of that year counts."""
    leagues = {one.period.key: one for one in all_leagues(club)}
    league = leagues.get(str(year))
    if league is None or not league.rows:
        return None
    scores = _scores_in(club, league.period)
    own = _by_member(scores)
    days = {score.game: timezone.localdate(score.finished_at) for score in scores}
    months = Counter(day.month for day in days.values())
    seasons = (one for one in leagues.values() if not one.period.key.isdigit() and one.leaders)
    return {
        "year": str(year),
        "league": league,
        "entered": club.champions.filter(year=year).first(),
        "rows": [(row, own[row.member.pk]) for row in league.rows],
        "games": len(days),
        "days": len(set(days.values())),
        "feats": list(_feats(league, leagues.get(str(year - 1)), scores, own)),
        "months": [
            MonthBar(date(year, n, 1), months[n], 100 - 100 * months[n] // max(months.values()))
            for n in range(1, 13)
        ],
        "seasons": [one for one in seasons if one.period.is_over and one.period.last_year == year],
        "evenings": evening_results(club.evenings.filter(finished_at__year=year))[::-1],
    }


def _scores_in(club: Club, period: ClubPeriod) -> list[YearScore]:
    scores = counted_scores().filter(
        game__club=club, game__finished_at__gte=period.start, game__finished_at__lt=period.end
    )
    rows = scores.order_by("game__finished_at", "game", "place").values_list(
        *("game", "game__finished_at", "member", "place", "total", F("total") - F("head_start")),
        *("best_round", "game__has_totals", "game__past_import"),
    )
    return [YearScore(*row) for row in rows]


def _by_member(scores: list[YearScore]) -> dict[int, MemberYear]:
    years: dict[int, MemberYear] = defaultdict(MemberYear)
    for score in scores:
        own = years[score.member]
        own.totals += [score.scored] if score.has_totals else []
        own.rounds += [] if score.past_import else [score.best_round]
        own.streaks.append(own.streaks[-1] + 1 if score.place == 1 else 0)
    return years


def _feats(
    league: League, last_year: League | None, scores: list[YearScore], own: dict[int, MemberYear]
) -> Iterator[Feat]:
    members = {row.member.pk: row.member for row in league.rows}
    before = (
        {row.member: row.tally.score for row in last_year.rows if row.place} if last_year else {}
    )
    figures: dict[str, dict[int, float | None]] = {
        _("Highest total"): {pk: year.best_total for pk, year in own.items()},
        _("Best round"): {pk: year.best_round for pk, year in own.items()},
        _("Most wins in a row"): {pk: n for pk, y in own.items() if (n := max(y.streaks)) > 1},
        _("Most games"): {row.member.pk: row.tally.games for row in league.rows},
        _("Largest rise in the league's score"): {
            row.member.pk: round(row.tally.score - before[row.member], 1)
            for row in league.rows
            if row.place and row.member in before
        },
    }
    for label, each in figures.items():
        if (most := max(filter(None, each.values()), default=0)) > 0:
            yield Feat(label, [members[pk] for pk, figure in each.items() if figure == most], most)

    games: dict[int, list[YearScore]] = defaultdict(list)
    for score in scores:
        games[score.game] += [score] if score.has_totals else []
    pairs = [game[:2] for game in games.values() if game[1:]]
    pairs = [pair for pair in pairs if 0 < pair[0].total - pair[1].total <= MAX_CLOSE]
    if pairs:
        first, second = min(pairs, key=lambda pair: pair[0].total - pair[1].total)
        players = [members[first.member], members[second.member]]
        yield Feat(
            _("Closest game, in points"), players, first.total - second.total, first.finished_at
        )
