"""A place in a club passes to another user: by an organiser's link, or when a guest signs in."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import guests, names
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.common.guest_names import adopt_name
from games.models import ClubGame, ClubScore, Handover, Member, MemberStatus
from games.models.tokens import new_code
from games.tables import joining, owners, presence
from games.tables.locking import locked_table

from . import members, merging
from .locking import locked_club, locked_for, open_table_ids


def places_to_give() -> QuerySet[Member]:
    """One who has an account gets their place back by signing in."""
    is_offline = Q(user=None, state=MemberStatus.ACTIVE)
    is_a_guests = Q(user__is_guest=True, user__banned=False) & ~Q(state=MemberStatus.REMOVED)
    return Member.objects.filter(is_offline | is_a_guests, club__closed_at=None)


def own_place(place: Member, player: User | None) -> Member | None:
    """Return the place that a visitor to `place`'s link has in that club already."""
    return place.club.members.filter(user=player).first() if player else None


def is_someone_else(place: Member, player: User | None) -> bool:
    """Whether taking the place would join two players, which is asked about first."""
    if player is None or own_place(place, player):
        return player is not None
    has_other_name = names.key(player.name) != names.key(place.name)
    return has_other_name and bool(player.name or guests.belongings(player))


def why_not_take(place: Member, player: User | None) -> str:
    own = own_place(place, player)
    if own and own.is_organiser:
        return _("This link is for %(name)s to open on their own phone.") % {"name": place}
    if own and own.state == MemberStatus.REMOVED:
        return _("An organiser has removed you from this club.")
    have_met = player and place.user and owners.have_met(place.user, player)
    if have_met or (own and merging.have_met(place, own)):
        return owners.two_people(own or player, place)
    return ""


def take_place(key: str, player: User) -> Member:
    """The link works once. A place that the player has made meanwhile is merged into this one."""
    gone = ActionError(_("This link has been used or replaced. Ask an organiser for a new one."))
    found = places_to_give().filter(key=key)
    if (place := found.first()) is None:
        raise gone
    user_ids = [player.pk, place.user_id or 0]
    with locked_club(place.club_id, with_games=True, user_ids=user_ids) as club:
        if (place := found.first()) is None:
            raise gone
        if place.user == player:
            return place
        if why_not := why_not_take(place, player):
            raise ActionError(why_not)
        handover = _describe(place, player)
        if own := own_place(place, player):
            handover.merged_state, handover.merged = own.state, merging.absorb(place, own)
        handover.save()
        members.require_room_for(player)
        if not place.is_active:
            members.admit(place)
        _give(place, player, place.name if player.is_guest else player.name)
        if place.is_organiser:
            members.renew_keys(club)
        merging.move_seats(*filter(None, [place, handover.merged]))
        _move_open_seat(place, handover.former_user_id, player)
        members.close_games_to(club.pk, handover.former_user_id)
    if player.is_guest:
        adopt_name(player, place.name, place.club_id)  # afterwards, as it locks their tables
    return place


def undo_handover(actor: Member, handover_id: int) -> None:
    """The place goes back to who had it, and its taker gets their own place back."""
    found = Handover.objects.filter(pk=handover_id, place__club=actor.club_id)
    user_ids = [pk for pair in found.values_list("former_user", "place__user") for pk in pair if pk]
    with locked_for(actor, organiser=True, with_games=True, user_ids=user_ids) as club:
        if (handover := found.first()) is None:
            return
        place, taker, former = handover.place, handover.place.user, handover.former_user
        if handover != place.handovers.latest("pk") or place.pk == actor.pk:
            raise ActionError(_("That cannot be done for this member."))
        place.state, was_organiser = handover.former_state, place.is_organiser
        # They may have joined again under another name. The link can then merge the two.
        _give(place, None if own_place(place, former) else former, handover.former_name)
        own = _split_off(handover, taker) if handover.merged_state else None
        merging.move_seats(*filter(None, [place, own]))
        if was_organiser:
            members.renew_keys(club)
        if own is None or not own.is_active:
            members.close_games_to(club.pk, taker.pk if taker else None)
        if not place.is_active:
            members.close_games_to(club.pk, place.user_id)
        handover.delete()
    if taker and taker.is_guest:
        adopt_name(taker, handover.taker_name, actor.club_id)


def merge_places(guest: User, user: User) -> None:
    for club_id in list(guest.memberships.order_by("club").values_list("club", flat=True)):
        with locked_club(club_id, with_games=True) as club:
            place, own = club.members.get(user=guest), club.members.filter(user=user).first()
            leftover = None
            if own is None:
                own = place
            else:
                own.state = place.state if own.state == MemberStatus.LEFT else own.state
                own.is_organiser = own.is_active and (own.is_organiser or place.is_organiser)
                own.called_to = own.called_to or place.called_to
                leftover = merging.absorb(own, place)
            own.user, own.name = user, members.free_name(own, user.name or own.name)
            own.save()
            members.refresh_tables_of(club_id, user.pk)
            if leftover:
                merging.move_seats(own, leftover)
            if not own.is_active:
                members.depart(own, MemberStatus(own.state))


def _describe(place: Member, taker: User) -> Handover:
    return Handover(
        place=place,
        former_user=place.user,
        former_name=place.name,
        former_state=place.state,
        score_ids=list(place.scores.values_list("pk", flat=True)),
        taker_name=taker.name,
    )


def _give(place: Member, user: User | None, name: str) -> None:
    """The new holder's pages are called to the place's table, if an evening has one running."""
    for user_id in filter(None, [place.user_id, user.pk if user else None]):
        broadcast.notifications_changed(user_id)
        broadcast.access_changed(user_id)
        members.refresh_tables_of(place.club_id, user_id)
    running = ClubGame.objects.filter(scores__member=place, finished_at=None, round__gt=0)
    is_playing = place.entrants.filter(evening__finished_at=None, has_dropped_out=False).exists()
    place.user, place.key, place.name = user, new_code(), members.free_name(place, name)
    place.is_organiser &= user is not None
    place.called_to = running.first() if is_playing else None
    place.save()


def _split_off(handover: Handover, taker: User | None) -> Member:
    """Give the taker a place again, with every result that the handed-over place did not have."""
    place = handover.place
    own = handover.merged or Member(club=place.club)
    own.user, own.state = taker, handover.merged_state
    own.name = members.free_name(own, handover.taker_name)
    own.save()
    both = ClubScore.objects.filter(member__in=[place, own])
    since = both.exclude(pk__in=handover.score_ids)
    since.exclude(game__past_import__made_at__gt=handover.made_at).update(member=own)
    both.filter(pk__in=handover.score_ids).update(member=place)
    for entrant in place.entrants.all():
        played = entrant.evening.games.values_list("scores__member", flat=True)
        if own.pk in played:
            state = {"has_dropped_out": entrant.has_dropped_out or not own.is_active}
            own.entrants.update_or_create(evening=entrant.evening, defaults=state)
            if place.pk not in played:
                entrant.delete()
    Member.objects.filter(pk=place.pk).exclude(called_to__scores__member=place).update(
        called_to=None
    )
    for member in (place, own):
        merging.recount(member)
    return own


def _move_open_seat(place: Member, former_id: int | None, player: User) -> None:
    """A seat at the open table has no result yet to be found by."""
    for table_id in open_table_ids(place.club_id):
        with locked_table(table_id) as table:
            if (seat := table.seat_of(former_id)) and not table.seat_of(player.pk):
                seat.give_to(player)
                presence.update_seat(seat)
                joining.name_seat(table, seat, place.name)
