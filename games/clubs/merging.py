"""Making one place of two that belong to the same person, and moving a place's seats with it."""

from collections import defaultdict

from django.db.models import F, QuerySet

from accounts.models import User
from games.leaderboards import standings
from games.models import (
    Award,
    ClubScore,
    GatheringAnswer,
    Member,
    MemberStatus,
    Seat,
    Status,
    Table,
)
from games.tables import presence, seats
from games.tables.locking import locked_table

from . import league, records


def have_met(one: Member, other: Member) -> bool:
    """Whether the two have played at the same time, and so cannot be the same person."""
    return any(_took_part(a) and _took_part(b) for a, b in _seated_at_once(one, other))


def absorb(place: Member, duplicate: Member) -> Member | None:
    """Move the duplicate's results and check-ins to `place`, and return what is left of it.

    Where both were seated at once, `place` gets the seat that was used. The empty one stays under
    the duplicate's name, with no user.
    """
    pairs = _seated_at_once(place, duplicate)
    unused = [theirs.pk if _took_part(own) else own.pk for own, theirs in pairs]
    duplicate.scores.update(member=place)
    duplicate.past_names.update(member=place)
    duplicate.titles.update(member=place)
    duplicate.messages.update(member=place)
    if not GatheringAnswer.objects.filter(member=place).exists():
        GatheringAnswer.objects.filter(member=duplicate).update(member=place)
    place.scores.filter(pk__in=unused).update(member=duplicate)

    for entrant in duplicate.entrants.all():
        own = place.entrants.get_or_create(
            evening=entrant.evening, defaults={"has_dropped_out": True}
        )[0]
        own.has_dropped_out &= entrant.has_dropped_out
        own.save()
    duplicate.entrants.exclude(evening__games__scores__member=duplicate).delete()
    duplicate.entrants.update(has_dropped_out=True)

    recount(place)
    if not unused:
        duplicate.delete()
        return None
    duplicate.user, duplicate.state, duplicate.is_organiser = None, MemberStatus.LEFT, False
    duplicate.called_to = None
    duplicate.save()
    recount(duplicate)
    return duplicate


def recount(member: Member) -> None:
    """Count a member's leagues and records anew, when results have moved to or from them."""
    league.recount_member(member)
    records.recount([member.pk])


def move_seats(*members: Member) -> None:
    """Give every seat of these places, with what it earned, to whoever holds the place now."""
    running: dict[int, dict[int, Member]] = defaultdict(dict)
    for member in members:
        own = _seats_of(member)
        _move_finished(member, own.filter(table__status=Status.FINISHED))
        for table_id, number in own.exclude(table__status=Status.FINISHED).values_list(
            "table", "number"
        ):
            running[table_id][number] = member
    for table_id, holders in sorted(running.items()):
        with locked_table(table_id) as table:
            _move_running(table, holders)


def _seated_at_once(one: Member, other: Member) -> list[tuple[ClubScore, ClubScore]]:
    """Pair the two members' seats in the same game, or in the same round of an evening."""

    def by_moment(member: Member) -> dict[tuple[int | None, int], ClubScore]:
        return {
            (s.game.evening_id, s.game.round if s.game.evening_id else s.game_id): s
            for s in member.scores.select_related("game")
        }

    theirs = by_moment(other)
    return [(score, theirs[moment]) for moment, score in by_moment(one).items() if moment in theirs]


def _took_part(score: ClubScore) -> bool:
    game, index = score.game, score.seat - 1
    if game.finished_at:
        return not score.was_absent
    if game.table:
        return bool(game.table.version) and game.table.seating[index].saw_deal
    return bool(game.sheet and any(scores[index] for scores in game.sheet.rounds))


def _seats_of(member: Member) -> QuerySet[Seat]:
    scores = {
        "table__club_game__scores__member": member,
        "table__club_game__scores__seat": F("number"),
    }
    return Seat.objects.filter(**scores)


def _move_finished(member: Member, own: QuerySet[Seat]) -> None:
    """A member can have thousands of these, so they are changed in a few statements."""
    user = member.user
    moving = own.exclude(user=user, name=member.name)
    if user is None:
        moving.update(user=None, name=member.name, connected=False)
        return
    at_same_tables = Seat.objects.filter(table__in=moving.values("table"), user=user)
    at_same_tables.exclude(pk__in=own).update(user=None)  # nobody may hold two hands
    moving.update(user=user, name=member.name, is_guest=user.is_guest, connected=False)
    awards = Award.objects.filter(seat__in=own).exclude(user=user)
    earlier_owners = list(User.objects.filter(awards__in=awards).distinct())
    awards.update(user=user)
    for owner in [*earlier_owners, user]:
        standings.recount(owner)


def _move_running(table: Table, holders: dict[int, Member]) -> None:
    moving = [(table.seating[number - 1], member) for number, member in holders.items()]
    for seat, member in moving:  # let go of all first, as two may change seats
        seat.name = member.name
        if seat.user_id != member.user_id:
            seat.user, seat.connected = None, False
        seat.save()
    for seat, member in moving:
        if member.user and not table.seat_of(member.user_id):
            seat.give_to(member.user)
            presence.update_seat(seat)
            seat.save()
            table.gives_awards &= not table.is_running  # as when a seat is claimed
    for seat, _member in moving:
        if seat.user is None:
            seats.give_up(table, seat)
