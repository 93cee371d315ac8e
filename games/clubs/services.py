"""Starting a club, changing it and closing it."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Club, ClubSeason, Member, Outcome, Status
from games.models.tokens import new_code
from games.rummy import Rules
from games.tables import hosting, results, seats
from games.tables.locking import locked_table

from . import members, playing, signals
from .locking import locked_club, locked_for, open_table_ids, unfinished_tables

MAX_SEASONS = 200


@transaction.atomic
def create_club(founder: User, name: str, rules: Rules, own_name: str = "") -> Club:
    members.require_room_for(founder)
    limits.CLUBS.hit(founder.pk)
    club = Club.objects.create(name=name, rules_text=rules.spelled_out())
    club.members.create(user=founder, name=own_name or founder.name, is_organiser=True)
    return club


def change_club(actor: Member, name: str, rules: Rules, *, has_handicap: bool = False) -> None:
    """New rules hold for the open table too, but not for a game that has begun."""
    with locked_for(actor, organiser=True, with_games=True) as club:
        has_new_rules = rules != club.rules
        club.name, club.rules_text, club.has_handicap = name, rules.spelled_out(), has_handicap
        club.save()
        setup = playing.open_table_setup(club)
        for table_id in open_table_ids(club.pk) if has_new_rules else ():
            with locked_table(table_id) as table:
                if table.status == Status.WAITING:
                    for seat in table.people[setup.seats :]:
                        seats.vacate(table, seat)
                    hosting.reseat(table, replace(setup, is_friendly=table.is_friendly))


def renew_link(actor: Member, code: str) -> Club:
    """`code` is the one on the organiser's page, so a second tap renews nothing."""
    with locked_for(actor, organiser=True) as club:
        if club.code == code:
            club.old_codes.create(code=code)
            club.code = new_code()
            club.save()
    return club


def start_season(actor: Member, name: str, seen: int | None = None) -> None:
    """This ends the running one. `seen` is the id of the one that the page showed, or 0."""
    with locked_for(actor, organiser=True) as club:
        running = club.seasons.filter(ended_at=None).first()
        if running and running.name == name:
            if seen == running.pk:  # or else it is a second tap
                raise ActionError(_("The running season has that name. Choose another."))
            return
        if seen not in (None, running.pk if running else 0):
            raise ActionError(_("The season has changed since that page was shown. Try again."))
        if running:
            _end(running)
        require_room_for_season(club)
        club.seasons.create(name=name)


def require_room_for_season(club: Club) -> None:
    if club.seasons.count() >= MAX_SEASONS:
        refusal = _("A club can have %(limit)s seasons at most.")
        raise ActionError(refusal % {"limit": MAX_SEASONS})


def end_season(actor: Member, season_id: int) -> None:
    with locked_for(actor, organiser=True) as club:
        for season in club.seasons.filter(pk=season_id, ended_at=None):
            _end(season)


def close_club(actor: Member) -> None:
    with locked_for(actor, organiser=True, with_games=True) as club:
        close(club.pk)


def close(club_id: int) -> None:
    with locked_club(club_id, with_games=True) as club:
        if club.closed_at:
            return
        signals.club_closing.send(Club, club=club)
        for game in club.games.filter(finished_at=None):
            playing.stop(game)
        for table_id in list(unfinished_tables(club.pk).values_list("pk", flat=True)):
            results.close_table(table_id, Outcome.CALLED_OFF)
        for user_id in club.members.active().exclude(user=None).values_list("user", flat=True):
            broadcast.access_changed(user_id)
        club.closed_at = timezone.now()
        club.save()


def reopen(club_id: int) -> None:
    with locked_club(club_id) as club:
        club.closed_at = None
        club.save()


def _end(season: ClubSeason) -> None:
    """One in which no game has ended is deleted."""
    if season.club.games.filter(has_result=True, finished_at__gte=season.started_at).exists():
        season.ended_at = timezone.now()
        season.save()
    else:
        season.delete()
