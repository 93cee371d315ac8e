"""What happens to a club when its people are gone."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.pacing import paced
from games.models import Club, ClubGame, Handover, Member, MemberStatus, Seat
from games.models.table import ORDINARY_KIND

from . import members, playing, services, signals
from .locking import locked_club

GAME_TIMEOUT = timedelta(days=30)  # for an evening, and for a sheet that nobody writes on
ORGANISER_TIMEOUT = timedelta(days=90)
CLUB_TIMEOUT = timedelta(days=2 * 365)
TIME_TO_REOPEN = TIME_TO_UNDO = timedelta(days=30)


def clean_up(now: datetime) -> None:
    # One that a correction has made unfinished stays listed until someone sees to it.
    old_sheets = ClubGame.objects.filter(
        finished_at=None, first_finished_at=None, sheet__changed_at__lt=now - GAME_TIMEOUT
    )
    for pk, club_id in paced(old_sheets.values_list("pk", "club")):
        with locked_club(club_id, with_games=True):
            for game in old_sheets.filter(pk=pk):
                playing.stop(game)

    Handover.objects.filter(made_at__lt=now - TIME_TO_UNDO).delete()
    open_ids = Club.objects.filter(closed_at=None).values_list("pk", flat=True)
    recent = _seen_since(now - ORGANISER_TIMEOUT).filter(club=OuterRef("pk"))
    for club_id in paced(
        open_ids.filter(Exists(recent), ~Exists(recent.filter(is_organiser=True)))
    ):
        ensure_organiser(club_id)
    remaining = _seen_since(now - CLUB_TIMEOUT).filter(club=OuterRef("pk"))
    for club_id in paced(open_ids.filter(~Exists(remaining))):
        services.close(club_id)
    for club in list(Club.objects.filter(closed_at__lt=now - TIME_TO_REOPEN)):
        _delete_in_steps(club)


def ensure_organiser(club_id: int) -> None:
    """If no organiser is around, the member who has been in the club longest gets the role too."""
    with locked_club(club_id) as club:
        recent = _seen_since(timezone.now() - ORGANISER_TIMEOUT).filter(club=club)
        heir = recent.order_by("-is_organiser", "joined_at", "pk").first()
        if heir:
            appoint(heir)


def appoint(member: Member) -> bool:
    """False if they have the role already, or cannot have it."""
    with locked_club(member.club_id) as club:
        able = club.members.active().filter(pk=member.pk, is_organiser=False).exclude(user=None)
        return bool(able.update(is_organiser=True))


def do_without(user: User) -> None:
    """Let the clubs of a user who has been banned or suspended go on without them."""
    for member in user.memberships.active().order_by("club"):
        with locked_club(member.club_id, with_games=True):
            signals.member_gone.send(Member, member=member)
            ensure_organiser(member.club_id)


def erase_places(user: User) -> None:
    """The results stay, for the others' sake, under no name."""
    for club_id in list(user.memberships.order_by("club").values_list("club", flat=True)):
        with locked_club(club_id, with_games=True) as club:
            member = club.members.get(user=user)
            member.user, member.name = None, ""
            member.save()
            Seat.objects.filter(table__club=club, known_as=member.pk).update(name="")
            member.handovers.all().delete()  # they hold the names
            member.past_names.all().delete()
            member.titles.update(name="")
            members.depart(member, MemberStatus.LEFT)
            ensure_organiser(club_id)


def _seen_since(moment: datetime) -> QuerySet[Member]:
    may_come = Q(user__banned=False, user__last_seen__gte=moment)
    return Member.objects.active().filter(may_come)


def _delete_in_steps(club: Club, size: int = 50) -> None:
    """Its online games stay on their players' own lists."""
    for rows in (club.games.all(), club.sheets.all()):
        ids = list(rows.values_list("pk", flat=True))
        for start in paced(range(0, len(ids), size)):
            rows.filter(pk__in=ids[start : start + size]).delete()
    with transaction.atomic():
        club.tables.update(kind=ORDINARY_KIND)
        club.delete()
