"""A club's sheets are for its members. Any of them may take one over."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import ClubGame, Member, Sheet

CORRECTION_TIME = timedelta(hours=1)


def may_view(sheet: Sheet, player: User | None) -> bool:
    return sheet.club_id is None or _member(sheet, player) is not None


def why_not_keep(sheet: Sheet, player: User | None) -> str:
    member = _member(sheet, player)
    if member is None:
        return _("This sheet is only for the members of a club.")
    if sheet.club_game.is_stopped and not sheet.is_at_evening:
        return _("This game was ended with no result.")
    if is_old(sheet.club_game) and not member.is_organiser:
        return _("The game ended over an hour ago, so only an organiser can correct it.")
    return ""


def is_old(game: ClubGame) -> bool:
    return bool(game.finished_at and timezone.now() - game.finished_at > CORRECTION_TIME)


def keeper_name(sheet: Sheet) -> str:
    """The name of whoever keeps a club's sheet, as the club knows them."""
    return str(_member(sheet, sheet.keeper) or "")


def _member(sheet: Sheet, player: User | None) -> Member | None:
    members = Member.objects.active().filter(club=sheet.club_id or 0)
    return members.filter(user=player).first() if player else None
