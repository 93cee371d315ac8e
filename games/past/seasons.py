"""Seasons with dates, and champions who are entered by name."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from games.clubs import league
from games.clubs.locking import locked_for
from games.clubs.services import require_room_for_season
from games.common.errors import ActionError
from games.common.times import end_of
from games.models import ClubSeason, LeagueEntry, Member

from .storing import known_names


def set_season(
    actor: Member, season_id: int | None, name: str, first: date, last: date | None
) -> ClubSeason:
    """Add or change a season. With no `last` day it is the running one."""
    with locked_for(actor, organiser=True) as club:
        season = club.seasons.filter(pk=season_id).first() if season_id else ClubSeason(club=club)
        if season is None:
            raise ActionError(_("That season has been removed."))
        if not season.pk:
            require_room_for_season(club)
        # A day that is unchanged keeps its hour, as one season may have followed another then.
        if not season.pk or first != season.first_day:
            season.started_at = end_of(first - timedelta(days=1))
        if last != season.last_day:
            season.ended_at = last and min(end_of(last), timezone.now())
        others = club.seasons.exclude(pk=season.pk or 0).exclude(ended_at__lte=season.started_at)
        if other := others.filter(started_at__lt=season.ended_at or timezone.now()).first():
            raise ActionError(_("Those days overlap the season %(name)s.") % {"name": other})
        season.name = name
        season.save()
        member_ids = list(club.members.values_list("pk", flat=True))
        league.recount(member_ids, [league.ClubPeriod.of_season(season)])
    return season


def remove_season(actor: Member, season_id: int) -> None:
    """Its games stay, in their years."""
    with locked_for(actor, organiser=True) as club:
        for season in club.seasons.filter(pk=season_id):
            key = league.ClubPeriod.of_season(season).key
            LeagueEntry.objects.filter(member__club=club, period=key).delete()
            season.delete()


def set_champion(actor: Member, year: int, name: str) -> None:
    with locked_for(actor, organiser=True) as club:
        values = {"name": name, "member_id": known_names(club).get(names.key(name))}
        champion, is_new = club.champions.get_or_create(year=year, defaults=values)
        if not is_new and champion.name != name:
            refusal = _("%(name)s is the champion of %(year)s. Remove that name first.")
            raise ActionError(refusal % {"name": champion, "year": year})


def remove_champion(actor: Member, champion_id: int) -> None:
    with locked_for(actor, organiser=True) as club:
        club.champions.filter(pk=champion_id).delete()
