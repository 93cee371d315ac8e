"""The transaction in which every change to a club is made.

A game that ends holds its table or sheet, and then locks its club. So whatever changes a club's
running games locks those first too.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Club, Member, Sheet, Table
from games.models.table import UNFINISHED


def unfinished_tables(club_id: int) -> QuerySet[Table]:
    return Table.objects.filter(club=club_id, status__in=UNFINISHED).order_by("pk")


@contextmanager
def locked_club(club_id: int, *, with_games: bool = False) -> Iterator[Club]:
    with transaction.atomic():
        club = _lock_with_games(club_id) if with_games else _lock(club_id)
        if club is None:
            raise ActionError(_("This club has been closed."))
        yield club
        broadcast.club_changed(club_id)


@contextmanager
def locked_for(
    actor: Member, *, organiser: bool = False, with_games: bool = False
) -> Iterator[Club]:
    """Lock the actor's club, if they still have their place in it, and the role if it is needed."""
    with locked_club(actor.club_id, with_games=with_games) as club:
        current = club.members.active().filter(pk=actor.pk, user=actor.user_id).first()
        if current is None:
            raise ActionError(_("You are not a member of this club."))
        if organiser and not current.is_organiser:
            raise ActionError(_("Only an organiser can do that."))
        yield club


def _lock(club_id: int) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()


def _lock_with_games(club_id: int) -> Club | None:
    """Starts over if a game began while it waited for the club.

    Whoever holds that game may now be waiting for the club, so locking it last could deadlock.
    """
    sheets = Sheet.objects.filter(club=club_id, club_game__finished_at=None).order_by("pk")
    games = [rows.values_list("pk", flat=True) for rows in (unfinished_tables(club_id), sheets)]
    while True:
        with transaction.atomic():
            held = [list(ids.select_for_update(of=["self"])) for ids in games]
            club = _lock(club_id)
            if held == [list(ids.all()) for ids in games]:
                return club
            transaction.set_rollback(True)  # which lets go of the locks
