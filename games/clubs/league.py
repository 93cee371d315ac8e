"""A club's league tables: one for each year, and one for each season."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import ExtractYear
from django.utils import timezone

from games.models import Club, ClubScore, ClubSeason, LeagueEntry, Member

from . import scoring


class ClubPeriod(NamedTuple):
    key: str
    name: str
    start: datetime
    end: datetime | None

    @classmethod
    def of_year(cls, year: int) -> "ClubPeriod":
        zone = timezone.get_default_timezone()
        start, end = (datetime(number, 1, 1, tzinfo=zone) for number in (year, year + 1))
        return cls(str(year), str(year), start, end)

    @classmethod
    def of_season(cls, season: ClubSeason) -> "ClubPeriod":
        return cls(f"s{season.pk}", season.name, season.started_at, season.ended_at)

    @property
    def is_over(self) -> bool:
        return self.end is not None and self.end <= timezone.now()

    @property
    def last_year(self) -> int | None:
        """The year in which it ends."""
        return timezone.localdate(self.end - timedelta.resolution).year if self.end else None


class LeagueRow(NamedTuple):
    place: int | None
    member: Member
    tally: scoring.LeagueTally


class League(NamedTuple):
    period: ClubPeriod
    rows: list[LeagueRow]
    games_needed: int

    @property
    def leaders(self) -> list[LeagueRow]:
        return [row for row in self.rows if row.place == 1]


def counted_scores() -> QuerySet[ClubScore]:
    games = Q(game__has_result=True, game__is_struck=False, game__is_voided=False)
    return ClubScore.objects.filter(games, share__isnull=False)


def periods_of(club_id: int, moments: Collection[datetime]) -> list[ClubPeriod]:
    """Return the seasons, and then the years, in which any of these moments falls."""
    if not moments:
        return []
    begun = ClubSeason.objects.filter(club=club_id, started_at__lte=max(moments))
    seasons = map(ClubPeriod.of_season, begun.exclude(ended_at__lte=min(moments)))
    years = {timezone.localdate(moment).year for moment in moments}
    return [
        *(s for s in seasons if any(s.start <= m and not (s.end and s.end <= m) for m in moments)),
        *map(ClubPeriod.of_year, years),
    ]


def current_league(club: Club) -> League:
    period = periods_of(club.pk, [timezone.now()])[0]
    return _league(period, _entries(club).filter(period=period.key))


def all_leagues(club: Club) -> list[League]:
    """The current one first, and then the others that have had games, latest first."""
    entries = defaultdict(list)
    for entry in _entries(club):
        entries[entry.period].append(entry)
    current = periods_of(club.pk, [timezone.now()])[0]
    years = [ClubPeriod.of_year(int(key)) for key in entries if key.isdigit()]
    periods = [*years, *map(ClubPeriod.of_season, club.seasons.all())]
    others = [period for period in periods if period.key in entries and period != current]
    others.sort(key=lambda period: period.end or period.start, reverse=True)
    return [_league(period, entries[period.key]) for period in [current, *others]]


def year_to_tell(club: Club) -> int | None:
    """Return the year that is ending, from 15 December and through January, if it had games."""
    today = timezone.localdate()
    year = today.year - (today.month == 1)
    is_time = today.month == 1 or (today.month, today.day) >= (12, 15)
    return year if is_time and _entries(club).filter(period=str(year)).exists() else None


def recount(member_ids: Sequence[int], periods: Iterable[ClubPeriod]) -> None:
    for period in periods:
        scores = counted_scores().filter(member__in=member_ids, game__finished_at__gte=period.start)
        if period.end:
            scores = scores.filter(game__finished_at__lt=period.end)
        sums = scores.values("member_id").annotate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(place=1)),
            weight=Sum("game__weight"),
            shares=Sum(F("share") * F("game__weight")),
        )
        LeagueEntry.objects.filter(member__in=member_ids, period=period.key).delete()
        LeagueEntry.objects.bulk_create(LeagueEntry(period=period.key, **row) for row in sums)


def recount_member(member: Member) -> None:
    scores = counted_scores().filter(member=member).annotate(year=ExtractYear("game__finished_at"))
    years = map(ClubPeriod.of_year, scores.values_list("year", flat=True).distinct())
    member.entries.all().delete()  # it may have lost all the games of a year
    recount([member.pk], [*years, *map(ClubPeriod.of_season, member.club.seasons.all())])


def _entries(club: Club) -> QuerySet[LeagueEntry]:
    return LeagueEntry.objects.filter(member__club=club).select_related("member")


def _league(period: ClubPeriod, entries: Iterable[LeagueEntry]) -> League:
    members = {entry.member_id: entry.member for entry in entries}
    tallies = [
        scoring.LeagueTally(e.member_id, e.games, e.wins, e.weight, e.shares) for e in entries
    ]
    rows = [LeagueRow(place, members[t.member], t) for place, t in scoring.league(tallies)]
    return League(period, rows, scoring.games_needed(tallies))
