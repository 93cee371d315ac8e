"""A place in a club passes to another user: by an organiser's link, or when a guest signs in."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.guests import rename
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import ClubScore, Member, MemberStatus
from games.models.tokens import new_code
from games.tables import joining, presence
from games.tables.locking import locked_table

from . import evenings, league, members
from .locking import locked_club, unfinished_tables


def places_to_give() -> QuerySet[Member]:
    """One who has an account gets their place back by signing in."""
    is_barred = Q(user__banned=True)
    return Member.objects.active().filter(Q(user=None) | Q(user__is_guest=True) & ~is_barred)


def why_not_take(place: Member, player: User | None) -> str:
    own = place.club.members.filter(user=player).first() if player else None
    if own and own.is_organiser:
        return _("This link is for %(name)s to open on their own phone.") % {"name": place}
    return ""


@transaction.atomic
def take_place(key: str, player: User) -> Member:
    """The link works once. A place that the player has made meanwhile is merged into this one."""
    gone = ActionError(_("This link has been used or replaced. Ask an organiser for a new one."))
    found = places_to_give().filter(key=key)
    if (place := found.first()) is None:
        raise gone
    with locked_club(place.club_id, with_games=True) as club:
        # After the tables, since a game that ends holds its table and then locks its players.
        User.objects.select_for_update(no_key=True).get(pk=player.pk)
        if (place := found.first()) is None:
            raise gone
        if place.user == player:
            return place
        if why_not := why_not_take(place, player):
            raise ActionError(why_not)
        if duplicate := club.members.filter(user=player).first():
            _absorb(place, duplicate)
        members.require_room_for(player)
        former_id, place.user, place.key = place.user_id, player, new_code()
        place.name = place.name if player.is_guest else members.free_name(place, player.name)
        place.save()
        if place.is_organiser:
            members.renew_keys(club)
        _move_seats(place, former_id, player)
        members.close_games_to(club.pk, former_id)
        broadcast.notifications_changed(player.pk)
    if player.is_guest and player.name != place.name:
        rename(player, place.name)
    return place


def merge_places(guest: User, user: User) -> None:
    for club_id in list(guest.memberships.order_by("club").values_list("club", flat=True)):
        with locked_club(club_id, with_games=True) as club:
            place, own = club.members.get(user=guest), club.members.filter(user=user).first()
            if own is None:
                own = place
            else:
                own.state = place.state if own.state == MemberStatus.LEFT else own.state
                own.is_organiser = own.is_active and (own.is_organiser or place.is_organiser)
                _absorb(own, place)
            own.user, own.name = user, members.free_name(own, user.name or own.name)
            own.save()
            if not own.is_active:
                members.depart(own, MemberStatus(own.state))


def _absorb(place: Member, duplicate: Member) -> None:
    """Two who have played at the same time stay two in the results, as nobody meets themselves."""
    same_round = Q(game__evening=OuterRef("game__evening"), game__round=OuterRef("game__round"))
    at_once = ClubScore.objects.filter(Q(game=OuterRef("game")) | same_round, member=place)
    if duplicate.scores.filter(Exists(at_once)).exists():
        for entrant in duplicate.entrants.filter(evening__finished_at=None):
            evenings.withdraw(entrant)
        duplicate.user, duplicate.state, duplicate.is_organiser = None, MemberStatus.LEFT, False
        duplicate.called_to = None
        duplicate.save()
        return
    place.called_to = place.called_to or duplicate.called_to
    coming = duplicate.entrants.filter(has_dropped_out=False).values("evening")
    place.entrants.filter(evening__in=coming).update(has_dropped_out=False)
    duplicate.entrants.exclude(evening__in=place.entrants.values("evening")).update(member=place)
    duplicate.scores.update(member=place)
    duplicate.delete()
    league.recount_member(place)


def _move_seats(place: Member, former_id: int | None, player: User) -> None:
    tables = unfinished_tables(place.club_id).filter(seats__user=former_id or 0)
    for table_id in list(tables.values_list("pk", flat=True)):
        with locked_table(table_id) as table:
            if (seat := table.seat_of(former_id)) and not table.seat_of(player.pk):
                seat.give_to(player)
                seat.key = new_code()
                presence.update_seat(seat)
                joining.name_seat(table, seat, place.name)
                table.gives_awards &= not table.is_running  # as when a seat is claimed
