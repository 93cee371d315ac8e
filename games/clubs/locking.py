"""The transaction in which every change to a club is made.

There is one order of locks: tables and sheets, then users, then the club. A game that ends takes
them so, and whatever changes a club's games or moves its seats does too.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Club, Member, Seat, Sheet, Status, Table
from games.models.table import UNFINISHED
from games.tables.locking import refresh_pages


def unfinished_tables(club_id: int) -> QuerySet[Table]:
    return Table.objects.filter(club=club_id, status__in=UNFINISHED).order_by("pk")


def open_table_ids(club_id: int) -> list[int]:
    """Return the tables that "Play now" leads to. An evening's have their players already."""
    waiting = unfinished_tables(club_id).filter(status=Status.WAITING, club_game=None)
    return list(waiting.values_list("pk", flat=True))


@contextmanager
def locked_club(
    club_id: int, *, with_games: bool = False, user_ids: Sequence[int] = ()
) -> Iterator[Club]:
    """`with_games` locks the running games first, and then `user_ids` with all their tables."""
    with transaction.atomic():
        club = _lock_with_games(club_id, user_ids) if with_games else _lock(club_id)
        if club is None:
            raise ActionError(_("This club has been closed."))
        yield club
        broadcast.club_changed(club_id)
        for table_id in open_table_ids(club_id):  # which show start scores and the other games
            transaction.on_commit(partial(refresh_pages, table_id))


@contextmanager
def locked_for(
    actor: Member,
    *,
    organiser: bool = False,
    with_games: bool = False,
    user_ids: Sequence[int] = (),
) -> Iterator[Club]:
    """Lock the actor's club, if they still have their place in it, and the role if it is needed."""
    with locked_club(actor.club_id, with_games=with_games, user_ids=user_ids) as club:
        current = club.members.active().filter(pk=actor.pk, user=actor.user_id).first()
        if current is None:
            raise ActionError(_("You are not a member of this club."))
        if organiser and not current.is_organiser:
            raise ActionError(_("Only an organiser can do that."))
        yield club


def _lock(club_id: int) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()


def _lock_with_games(club_id: int, user_ids: Sequence[int]) -> Club | None:
    """Starts over if a game began while it waited for the club.

    Whoever holds that game may now be waiting for the club, so locking it last could deadlock.
    """
    sheets = Sheet.objects.filter(club=club_id, club_game__finished_at=None).order_by("pk")
    theirs = Q(pk__in=Seat.objects.filter(user__in=user_ids).values("table"))
    tables = Table.objects.filter(Q(status__in=UNFINISHED) | theirs, club=club_id).order_by("pk")
    games = [rows.values_list("pk", flat=True) for rows in (tables, sheets)]
    users = User.objects.filter(pk__in=user_ids).order_by("pk").values_list("pk")
    while True:
        with transaction.atomic():
            held = [list(ids.select_for_update(of=["self"])) for ids in games]
            list(users.select_for_update(no_key=True))
            club = _lock(club_id)
            if held == [list(ids.all()) for ids in games]:
                return club
            transaction.set_rollback(True)  # which lets go of the locks
