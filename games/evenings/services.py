"""Running an evening: checking in, seating the rounds, and ending it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from secrets import SystemRandom

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs import playing, results
from games.clubs.locking import locked_for
from games.common import broadcast
from games.common.errors import ActionError
from games.models import ClubGame, Entrant, Evening, Member, Table
from games.tables import seats
from games.tables.locking import locked_table

from . import scoring, seating
from .tables import open_table

MIN_PLAYERS, MAX_PLAYERS = 4, 64
ROUNDS = range(1, 9)


def create_evening(actor: Member, **choices: object) -> Evening:
    """A club has one evening at a time, so a second tap leads to the same one."""
    with locked_for(actor, organiser=True) as club:
        return club.evenings.get_or_create(finished_at=None, defaults=choices)[0]


def change_evening(actor: Member, evening_id: int, **choices: object) -> None:
    """The choices hold from the next round."""
    with _locked_evening(actor, evening_id, organiser=True) as evening:
        for name, value in choices.items():
            setattr(evening, name, value)
        if evening.rounds < evening.round:
            raise ActionError(_("More rounds than that have already been seated."))
        evening.save()
        results.finish_if_played_out(evening)


def check_in(actor: Member, evening_id: int, member_ids: Sequence[int]) -> None:
    """A latecomer plays from the next round. Only an organiser checks in others."""
    for_others = list(member_ids) != [actor.pk]
    with _locked_evening(actor, evening_id, organiser=for_others) as evening:
        members = evening.club.members.active().filter(pk__in=member_ids)
        for member in members.exclude(pk__in=_playing(evening).values("member")):
            if not evening.has_rounds_left:
                raise ActionError(_("The last round has already been seated."))
            if member.is_barred:
                raise ActionError(_("%(name)s cannot play at the moment.") % {"name": member})
            evening.entrants.update_or_create(member=member, defaults={"has_dropped_out": False})
        if evening.entrants.count() > MAX_PLAYERS:
            refusal = _("A tournament has room for %(limit)s players.")
            raise ActionError(refusal % {"limit": MAX_PLAYERS})


def drop_out(actor: Member, evening_id: int, member_id: int) -> None:
    for_other = member_id != actor.pk
    with _locked_evening(actor, evening_id, organiser=for_other, with_games=True) as evening:
        for entrant in evening.entrants.filter(member=member_id):
            withdraw(entrant)


def withdraw(entrant: Entrant) -> None:
    """They keep their points, and a computer finishes their online game."""
    member, games = entrant.member, entrant.evening.games.filter(scores__member=entrant.member)
    if not games.exists():
        entrant.delete()
        return
    entrant.has_dropped_out = True
    entrant.save()
    Member.objects.filter(pk=member.pk).update(called_to=None)
    broadcast.notifications_changed(member.user_id or 0)
    for table_id in games.filter(finished_at=None, sheet=None).values_list("table", flat=True):
        with locked_table(table_id) as table:
            _give_up_seat(table, member)


def seat_round(actor: Member, evening_id: int, number: int, *, stops_games: bool = False) -> None:
    """`number` is the round that the organiser's page offered, so a second tap seats no other."""
    with _locked_evening(actor, evening_id, organiser=True, with_games=True) as evening:
        if number <= evening.round:
            return
        if number != evening.round + 1 or not evening.has_rounds_left:
            raise ActionError(_("The tournament has no such round."))
        running = evening.games.filter(finished_at=None)
        if running and not stops_games:
            raise ActionError(_("Some tables are still playing."))
        for game in running:
            playing.stop(game)
        tables = _draw_tables(evening)
        evening.round = number
        evening.save()
        for table_number, members in enumerate(tables, start=1):
            open_table(evening, table_number, members)


def end_evening(actor: Member, evening_id: int) -> None:
    with locked_for(actor, organiser=True, with_games=True) as club:
        for evening in club.evenings.filter(pk=evening_id, finished_at=None):
            finish(evening)


def finish(evening: Evening) -> None:
    """One that never began is deleted."""
    if evening.round == 0:
        evening.delete()
        return
    for game in evening.games.filter(finished_at=None):
        playing.stop(game)
    Evening.objects.filter(pk=evening.pk).update(finished_at=timezone.now())


def players_needed(evening: Evening) -> int:
    """For the next round. Drop-outs do not end an evening."""
    return MIN_PLAYERS if evening.round == 0 else 2


def outcomes_of(game: ClubGame) -> list[scoring.SeatOutcome]:
    return [
        scoring.SeatOutcome(s.member_id, s.place if game.counts else None, s.total, s.was_absent)
        for s in game.seating
    ]


def standings(member_ids: Sequence[int], games: Iterable[ClubGame]) -> list[scoring.EveningScore]:
    ended = (outcomes_of(game) for game in games if game.finished_at)
    return scoring.evening_standings(member_ids, ended)


@contextmanager
def _locked_evening(
    actor: Member, evening_id: int, *, organiser: bool, with_games: bool = False
) -> Iterator[Evening]:
    with locked_for(actor, organiser=organiser, with_games=with_games) as club:
        evening = club.evenings.filter(pk=evening_id, finished_at=None).first()
        if evening is None:
            raise ActionError(_("This tournament is over."))
        yield evening


def _playing(evening: Evening) -> QuerySet[Entrant]:
    return evening.entrants.filter(has_dropped_out=False)


def _give_up_seat(table: Table, member: Member) -> None:
    if seat := table.seat_of(member.user_id):
        seats.give_up(table, seat)


def _draw_tables(evening: Evening) -> list[list[Member]]:
    members = {e.member_id: e.member for e in _playing(evening).select_related("member__user")}
    if len(members) < (needed := players_needed(evening)):
        raise ActionError(_("The round needs at least %(count)s players.") % {"count": needed})
    games = evening.games.prefetch_related("scores")
    by_lot = SystemRandom().sample(list(members), len(members))
    points = {score.member: score.points for score in standings(by_lot, games)}
    earlier = [[score.member_id for score in game.seating] for game in games]
    return [[members[pk] for pk in table] for table in seating.seat(points, earlier)]
