"""Keeping a club's players together: one who comes late, and all who want the next game."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import ClubGame, InvitationKind, Member, Status, Table
from games.tables import clocks, invitations, joining, offers, presence
from games.tables.locking import locked_table
from games.tables.state import build_state

COUNTED_IN_FOR = timedelta(hours=1)  # after the game that they waited for has ended
JUST_ENDED = timedelta(minutes=15)


def running_games(club_id: int) -> QuerySet[ClubGame]:
    """Return the club's online games outside an evening, latest first."""
    games = ClubGame.objects.filter(club=club_id, finished_at=None, evening=None)
    return games.exclude(table=None).select_related("table").order_by("-pk")


def game_to_watch(member: Member) -> Table | None:
    """Return a game that someone is playing just now, unless the member is playing one too."""
    tables = [game.table for game in running_games(member.club_id) if game.table]
    attended = [table for table in tables if has_people_around(table)]
    if any(table.seat_of(member.user_id) for table in attended):
        return None
    return next(iter(attended), None)


def has_people_around(table: Table) -> bool:
    return not all(clocks.is_away_for(seat, clocks.AWAY_TIMEOUT) for seat in table.players)


def invite_the_rest(finished: Table, player: User, table_id: int) -> None:
    """Invite the others from a game that has just ended, if the player is first to play again."""
    others = [seat.user for seat in finished.players if seat.user and seat.user != player]
    is_fresh = finished.finished_at and timezone.now() - finished.finished_at < JUST_ENDED
    if not (others and is_fresh and finished.seat_of(player.pk)):
        return
    with locked_table(table_id) as table:
        is_first = not (table.invitations.exists() or any(table.seat_of(u.pk) for u in others))
        for other in others if is_first and table.status == Status.WAITING else ():
            invitations.send(table, player, other, InvitationKind.REMATCH)


def count_in(table: Table) -> None:
    """Note who has waited for the game that has just ended."""
    if table.latecomers:
        waiting = Member.objects.filter(club=table.club_id, user__in=table.latecomers)
        waiting.update(counted_in_at=timezone.now())


def seat_counted_in(table: Table) -> None:
    """Seat those who have waited at the locked open table, and call them to it."""
    since = timezone.now() - COUNTED_IN_FOR
    waiting = Member.objects.active().filter(club=table.club_id, counted_in_at__gt=since)
    for member in waiting.select_related("user").order_by("counted_in_at", "pk"):
        if member.user and not (member.is_barred or table.seat_of(member.user_id)):
            if offers.why_not_sit(build_state(table), member.user_id):
                continue  # they get a seat at the table that opens when this one is full
            seat = joining.sit_down(table, member.user, "")
            joining.name_seat(table, seat, member.name)
            presence.call(seat)
        waiting.filter(pk=member.pk).update(counted_in_at=None)
