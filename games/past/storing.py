"""Storing old games in a club, and taking them back. Both go in steps, and can be run again."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.pacing import paced
from games.clubs import league, members, records, scoring
from games.clubs.locking import locked_club, locked_for
from games.common.errors import ActionError
from games.models import Club, ClubGame, ClubScore, Member, MemberStatus, PastImport, PastName

from .draft import SettledGame, SettledScore

STEP = 100  # games


def imports_of(club: Club) -> QuerySet[PastImport]:
    span = {"first": Min("games__finished_at"), "last": Max("games__finished_at")}
    return club.imports.annotate(count=Count("games"), **span).order_by("-pk")


def known_names(club: Club) -> dict[str, int | None]:
    """Return whom each name stands for, by its key: as last settled, or else a member's own."""
    own = {names.key(str(member)): member.pk for member in club.members.exclude(name="")}
    settled = PastName.objects.filter(past_import__club=club).order_by("pk")
    return {**own, **dict(settled.values_list("key", "member"))}


def find_repeats(stored: Sequence[SettledGame], games: Sequence[SettledGame]) -> list[bool]:
    """Say of each game whether the club has it. Two games alike in a day are two games."""
    counts, numbers = Counter(map(_result, stored)), _number_alike(games)
    return [n <= counts[_result(game)] for game, n in zip(games, numbers, strict=True)]


def begin(
    actor: Member, known: Mapping[str, int | None], new: Mapping[str, tuple[str, MemberStatus]]
) -> tuple[PastImport, dict[str, int]]:
    """Add the members that are `new`, and remember every name. Return each name's member.

    `new` gives each written name the name and the state of the member that it will be.
    """
    with locked_for(actor, organiser=True) as club:
        past_import, people = club.imports.create(), dict(known)
        # Another tab may have added them since the preview.
        by_key = {names.key(member.name): member for member in club.members.all()}
        for written, (name, state) in new.items():
            if names.key(name) not in by_key:
                member = by_key[names.key(name)] = Member(club=club, name=name, state=state)
                if member.is_active:
                    members.admit(member)
                else:
                    member.save()
                past_import.added_members.add(member)
            people[written] = by_key[names.key(name)].pk
        _require_members(club, filter(None, people.values()))
        PastName.objects.bulk_create(
            PastName(past_import=past_import, key=names.key(written), member_id=member_id)
            for written, member_id in people.items()
        )
    return past_import, {name: member_id for name, member_id in people.items() if member_id}


def store(actor: Member, past_import: PastImport, games: Sequence[SettledGame]) -> int:
    """Store the games that the club lacks, and return how many they were."""
    numbers, added = _number_alike(games), 0
    try:
        for start in paced(range(0, len(games), STEP)):
            step = games[start : start + STEP]
            with locked_for(actor, organiser=True) as club:
                if not club.imports.filter(pk=past_import.pk).exists():
                    raise ActionError(_("These games have just been taken back."))
                stored = Counter(map(_result, stored_games(club, step)))
                numbered = zip(step, numbers[start : start + STEP], strict=True)
                lacking = [game for game, n in numbered if n > stored[_result(game)]]
                _add_games(past_import, lacking)
                added += len(lacking)
    finally:
        _recount_records(actor.club_id, {score.who for game in games for score in game.scores})
    if not added:
        take_back(actor, past_import.pk)
    return added


def take_back(actor: Member, import_id: int) -> int:
    """Delete an import's games, and the members that it added and that nothing else needs."""
    games = ClubGame.objects.filter(club=actor.club_id, past_import=import_id)
    ids = list(games.order_by("finished_at").values_list("pk", flat=True))
    players = set(ClubScore.objects.filter(game__in=games).values_list("member", flat=True))
    try:
        for start in paced(range(0, len(ids), STEP)):
            with locked_for(actor, organiser=True) as club:
                _delete_games(club, games.filter(pk__in=ids[start : start + STEP]))
        with locked_for(actor, organiser=True, with_games=True) as club:
            _delete_games(club, games)  # any that another tab has stored meanwhile
            for past_import in club.imports.filter(pk=import_id):
                unused = {"user": None, "scores": None, "entrants": None, "titles": None}
                for member in list(past_import.added_members.filter(**unused)):
                    members.depart(member, MemberStatus.LEFT)
                past_import.delete()
    finally:
        _recount_records(actor.club_id, players)
    return len(ids)


def _add_games(past_import: PastImport, games: Sequence[SettledGame]) -> None:
    club, now = past_import.club, timezone.now()
    _require_members(club, players := {score.who for game in games for score in game.scores})
    # One of today has just been played, and so belongs to a season that began today.
    moments = [now if _day(game) == timezone.localdate(now) else game.finished_at for game in games]
    rows = ClubGame.objects.bulk_create(
        ClubGame(
            club=club,
            past_import=past_import,
            finished_at=moment,
            has_result=True,
            weight=game.weight,
            has_totals=game.scores[0].total is not None,
            is_struck=len(game.scores) > 1 and not any(score.counts for score in game.scores),
        )
        for game, moment in zip(games, moments, strict=True)
    )
    scores = []
    for game, row in zip(games, rows, strict=True):
        # A game with one member is outside the league, without anyone having been away.
        counted = [s for s in game.scores if s.counts or row.is_struck or not game.scores[1:]]
        places = [score.place for score in counted]
        scores += [
            ClubScore(
                game=row,
                member_id=score.who,
                seat=seat,
                total=score.total or 0,
                place=score.place,
                was_absent=score not in counted,
                share=scoring.share(score.place, places)
                if places[1:] and score in counted
                else None,
            )
            for seat, score in enumerate(game.scores, start=1)
        ]
    ClubScore.objects.bulk_create(scores)
    league.recount([*players], league.periods_of(club.pk, moments))


def _delete_games(club: Club, games: QuerySet[ClubGame]) -> None:
    rows = list(ClubScore.objects.filter(game__in=games).values_list("member", "game__finished_at"))
    games.delete()
    periods = league.periods_of(club.pk, {moment for _member, moment in rows if moment})
    league.recount([*{member for member, _moment in rows}], periods)


def _recount_records(club_id: int, member_ids: Iterable[int]) -> None:
    for member_id in paced(member_ids):
        with locked_club(club_id):
            records.recount([member_id])


def _require_members(club: Club, member_ids: Iterable[int]) -> None:
    if not set(member_ids) <= set(club.members.values_list("pk", flat=True)):
        raise ActionError(_("The club's members have changed. Look at the names again."))


def _day(game: SettledGame) -> Hashable:
    return timezone.localdate(game.finished_at)


def _result(game: SettledGame) -> Hashable:
    """Return what makes two games the same: the day, the members, and their totals or places."""
    figures = ((s.who, s.total, s.place if s.total is None else 0) for s in game.scores)
    return _day(game), frozenset(figures)


def _number_alike(games: Sequence[SettledGame]) -> list[int]:
    seen: Counter[Hashable] = Counter()
    numbers = []
    for result in map(_result, games):
        seen[result] += 1
        numbers.append(seen[result])
    return numbers


def stored_games(club: Club, games: Sequence[SettledGame]) -> list[SettledGame]:
    """Return the club's results, however they came, around the days of these games."""
    if not games:
        return []
    span = games[0].finished_at - timedelta(days=1), games[-1].finished_at + timedelta(days=1)
    scores = ClubScore.objects.filter(
        game__club=club, game__has_result=True, game__finished_at__range=span
    ).exclude(place=None)
    stored: dict[tuple[int, datetime], list[SettledScore]] = defaultdict(list)
    for game_id, moment, has_totals, member_id, total, place in scores.values_list(
        "game", "game__finished_at", "game__has_totals", "member", "total", "place"
    ):
        assert moment is not None
        score = SettledScore(member_id, total if has_totals else None, place or 0, True)
        stored[game_id, moment].append(score)
    return [SettledGame(moment, rows) for (_id, moment), rows in stored.items()]
