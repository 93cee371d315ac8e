"""A league's luck: that of its games online, and their results with it taken out."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.clubs import scoring
from games.clubs.league import ClubPeriod, counted_scores
from games.models import Club, Member, Placing


class LuckRow(NamedTuple):
    member: Member
    games: int
    luck: int  # in an average game
    score: float
    score_without_luck: float


class _Measured(NamedTuple):
    member: int
    luck: int
    place_without_luck: int
    share: int
    weight: int


def placings_of(member: Member) -> QuerySet[Placing]:
    """Return the member's placings at the tables whose games count in the league."""
    return Placing.objects.filter(
        seat__table__club_game__scores__in=counted_scores().filter(member=member),
        seat__table__club_game__scores__seat=F("seat__number"),
    )


def luck_table(club: Club, period: ClubPeriod) -> list[LuckRow]:
    """Score the measured games twice, as the league does. The best without luck comes first."""
    own: dict[int, list[tuple[_Measured, int]]] = defaultdict(list)
    for game in _measured_games(club, period):
        places = [score.place_without_luck for score in game]
        for score in game:
            own[score.member].append((score, scoring.share(score.place_without_luck, places)))
    members, rows = club.members.in_bulk(own), []
    for member_id, results in own.items():
        weight = sum(score.weight for score, _share in results)
        shares = sum(score.share * score.weight for score, _share in results)
        fair_shares = sum(share * score.weight for score, share in results)
        luck = round(sum(score.luck for score, _share in results) / len(results))
        scores = (
            scoring.LeagueTally(0, 0, 0, weight, each).score for each in (shares, fair_shares)
        )
        rows.append(LuckRow(members[member_id], len(results), luck, *scores))
    return sorted(rows, key=lambda row: (-row.score_without_luck, row.member.pk))


def _measured_games(club: Club, period: ClubPeriod) -> list[list[_Measured]]:
    scores = counted_scores().filter(
        game__club=club,
        game__finished_at__gte=period.start,
        game__table__seats__number=F("seat"),
        game__table__seats__placing__place_without_luck__isnull=False,
    )
    if period.end:
        scores = scores.filter(game__finished_at__lt=period.end)
    games: dict[int, list[_Measured]] = defaultdict(list)
    for game_id, *figures in scores.values_list(
        *("game", "member", "game__table__seats__placing__luck"),
        *("game__table__seats__placing__place_without_luck", "share", "game__weight"),
    ):
        games[game_id].append(_Measured(*figures))
    return list(games.values())
