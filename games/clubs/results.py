"""Keeping a club's results in step with its tables and score sheets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import (
    Award,
    ClubGame,
    ClubScore,
    Evening,
    Member,
    Outcome,
    Seat,
    SeatStatus,
    Sheet,
    Table,
)
from games.scoresheet.services import sheet_group
from games.tables import clocks
from games.tables.locking import refresh_pages

from . import league, records, scoring
from .locking import locked_club, locked_for


def register(
    club_id: int, members: Mapping[int, Member], head_starts: Sequence[int] = (), **fields: object
) -> ClubGame:
    """`members` go by their seats' numbers."""
    game = ClubGame.objects.create(club_id=club_id, **fields)
    by_seat = dict(enumerate(head_starts, start=1))
    ClubScore.objects.bulk_create(
        ClubScore(game=game, member=member, seat=number, head_start=by_seat.get(number, 0))
        for number, member in members.items()
    )
    return game


def seated_members(table: Table) -> Q:
    """Match those who sit at a table, on a device of their own or on another's."""
    companions = [seat.known_as for seat in table.seating if seat.known_as]
    return Q(user__in=[seat.user_id for seat in table.people]) | Q(pk__in=companions)


def members_by_seat(table: Table) -> dict[int, Member]:
    numbers = {seat.user_id: seat.number for seat in table.people}
    shared = {seat.known_as: seat.number for seat in table.seating}
    members = Member.objects.active().filter(seated_members(table), club=table.club_id)
    return {numbers.get(member.user_id) or shared[member.pk]: member for member in members}


def register_table(table: Table) -> None:
    with locked_club(table.club_id or 0) as club:
        seating, head_starts = members_by_seat(table), table.game.opening_scores
        register(club.pk, seating, head_starts, table=table, is_friendly=table.is_friendly)


def register_latecomer(table: Table, seat: Seat) -> None:
    with locked_club(table.club_id or 0) as club:
        member, head_starts = club.members.get(user=seat.user_id), table.game.opening_scores
        table.club_game.scores.create(
            member=member, seat=seat.number, head_start=head_starts[seat.number - 1]
        )


def record_table(table: Table) -> None:
    game = ClubGame.objects.filter(table=table).first()
    if game is None:  # it ended before the deal, or goes on with real cards
        return
    with _changing(game):
        game.finished_at, game.has_result = table.finished_at, table.has_result
        game.was_cut_short = table.outcome == Outcome.LAST_ROUND
        game.weight = scoring.weight(table.deals, len(table.game.results))
        seats = [table.seating[score.seat - 1] for score in game.seating]
        for score, seat in zip(game.seating, map(table.holder_of, seats), strict=True):
            came = seat.saw_deal if table.version else clocks.is_at_page(seat)
            score.was_absent = not came or (seat.state == SeatStatus.LEFT and not game.has_result)
        places = (None if seat.came_late else seat.placing.place for seat in seats)
        _store_scores(game, table.game.results, [*places] if game.has_result else [])


def record_sheet(sheet: Sheet) -> None:
    with _changing(ClubGame.objects.get(sheet=sheet)) as game:
        rounds = sheet.counted_rounds[: len(sheet.running_totals)]
        may_go_on = not game.is_stopped and _may_go_on(game)
        if game.evening_id:  # its finished deals count
            game.has_result = sheet.is_over or bool(rounds and not may_go_on)
        else:
            game.has_result = sheet.is_over and not game.is_stopped
        game.was_cut_short = sheet.was_cut_short
        game.weight = scoring.weight(sheet.deals, len(rounds))
        game.first_finished_at = game.first_finished_at or game.finished_at
        if game.has_result or game.is_stopped:
            game.finished_at = game.first_finished_at or timezone.now()
        elif may_go_on:
            game.finished_at = None
        for score in game.seating:
            score.was_absent = _missed_sheet(score, sheet, game.is_stopped)
        _store_scores(game, rounds, sheet.ranks if game.has_result else [])


def _missed_sheet(score: ClubScore, sheet: Sheet, is_stopped: bool) -> bool:
    """Whether a member played none of a sheet's deals."""
    own = [scores[score.seat - 1] for scores in sheet.rounds]
    if score.seat in sheet.dropped_out:
        return score.was_absent or not any(own)
    # One who missed the deals online is there for those with real cards.
    return set(own) == {None} or (score.was_absent and is_stopped)


def set_struck(actor: Member, game_id: int, struck: bool) -> ClubGame:
    with locked_for(actor, organiser=True) as club:
        game = club.games.filter(pk=game_id, has_result=True).first()
        if game is None:
            raise ActionError(_("That game has no result."))
        with _changing(game):
            game.is_struck = struck
    if game.table_id:  # afterwards, as a table is locked before its club
        refresh_pages(game.table_id)
    elif game.sheet:
        broadcast.send(sheet_group(game.sheet.code), "sheet.changed")
    return game


def follow_voiding(table_ids: Sequence[int]) -> None:
    """A game whose awards a moderator has voided does not count in its club either."""
    for game in ClubGame.objects.filter(table__in=table_ids).order_by("club"):
        with _changing(game):
            game.is_voided = Award.objects.filter(seat__table=game.table_id, voided=True).exists()


def finish_if_played_out(evening: Evening) -> None:
    if evening.round >= evening.rounds and not evening.games.filter(finished_at=None).exists():
        Evening.objects.filter(pk=evening.pk, finished_at=None).update(finished_at=timezone.now())


@contextmanager
def _changing(game: ClubGame) -> Iterator[ClubGame]:
    with locked_club(game.club_id):
        game.refresh_from_db()
        ended_before = game.finished_at
        yield game
        game.save()
        if moment := game.finished_at or ended_before:
            members = [score.member_id for score in game.seating]
            league.recount(members, league.periods_of(game.club_id, [moment]))
            records.recount(members)
        if game.evening and game.finished_at:
            for user_id in game.called.exclude(user=None).values_list("user", flat=True):
                broadcast.notifications_changed(user_id)
            game.called.update(called_to=None)
            finish_if_played_out(game.evening)


def _may_go_on(game: ClubGame) -> bool:
    """After a correction that takes its end away. An evening's table ends with its round."""
    evening = game.evening
    return evening is None or (game.round == evening.round and not evening.finished_at)


def _store_scores(
    game: ClubGame, rounds: Sequence[Sequence[int | None]], order: Sequence[object]
) -> None:
    """`order` has a key for each member, lowest for the best. It is empty with no result.

    A latecomer's key is None. Like the computer that began in that seat, they get no place.
    """
    keyed = zip(game.seating, order, strict=False)
    keys = {score: (score.was_absent, key) for score, key in keyed if key is not None}
    places = dict(zip(keys, scoring.places([*keys.values()]), strict=True))
    present = [place for score, place in places.items() if not score.was_absent]
    for score in game.seating:
        own = [n for scores in rounds if (n := scores[score.seat - 1]) is not None]
        score.total, score.best_round = score.head_start + sum(own), max(own, default=0)
        score.place, score.share = places.get(score), None
        if score.place and present[1:] and not (score.was_absent or game.is_friendly):
            score.share = scoring.share(score.place, present)
        score.save()
