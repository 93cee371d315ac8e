"""Joining and leaving a club, and what its organisers decide about its members."""

from functools import partial
from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.common.guest_names import adopt_name
from games.models import Club, GatheringAnswer, Member, MemberStatus, Status, Table
from games.models.tokens import new_code
from games.scoresheet.services import sheet_group
from games.tables import seats
from games.tables.locking import locked_table, refresh_pages

from . import signals
from .locking import locked_club, locked_for, open_table_ids, unfinished_tables

MAX_MEMBERS, MAX_CLUBS = 200, 20


def join(club_id: int, player: User, name: str = "", *, code: str = "") -> Member:
    """`name` is a guest's. `code` is the link they came by, which may just have been renewed."""
    name = name or player.name
    with locked_club(club_id) as club:
        member = club.members.filter(user=player).first() or Member(club=club, user=player)
        if club.closed_at or code not in ("", club.code):
            raise ActionError(_("This link no longer works. Ask a member for the new one."))
        if member.state == MemberStatus.REMOVED:
            raise ActionError(_("An organiser has removed you from this club."))
        if member.pk and member.is_active:
            return member
        require_room_for(player)
        member.name = free_name(member, name)
        if player.is_guest and member.name != name:
            refusal = _(
                "Someone in this club is already called %(name)s. If that is you, ask an organiser "
                "for your place back. Otherwise, choose another name."
            )
            raise ActionError(refusal % {"name": name})
        admit(member)
    adopt_name(player, name, club_id)  # afterwards, as renaming locks the player's tables
    return member


def add_offline(actor: Member, name: str) -> None:
    with locked_for(actor, organiser=True) as club:
        member = Member(club=club, name=name)
        if free_name(member, name) != name:
            raise ActionError(
                _("Someone in this club is already called %(name)s.") % {"name": name}
            )
        admit(member)


def rename_offline(actor: Member, member_id: int, name: str) -> None:
    with locked_for(actor, organiser=True) as club:
        member = _find(club.members.active().filter(user=None), member_id)
        if free_name(member, name) != name:
            raise ActionError(
                _("Someone in this club is already called %(name)s.") % {"name": name}
            )
        member.name = name
        member.save()
        refresh_tables_of(club.pk, None)


def leave(actor: Member) -> None:
    with locked_for(actor, with_games=True) as club:
        member = club.members.get(pk=actor.pk)
        _require_another_organiser(member)
        depart(member, MemberStatus.LEFT)


def remove(actor: Member, member_id: int) -> Member | None:
    """Return the one who was removed, or None if they had gone already."""
    with locked_for(actor, organiser=True, with_games=True) as club:
        if member := club.members.active().filter(pk=member_id).exclude(pk=actor.pk).first():
            depart(member, MemberStatus.REMOVED)
    return member


def let_back(actor: Member, member_id: int) -> Member | None:
    """Return the one who was let back in, or None if they had not been removed."""
    with locked_for(actor, organiser=True) as club:
        if member := club.members.filter(pk=member_id, state=MemberStatus.REMOVED).first():
            admit(member)
    return member


def set_organiser(actor: Member, member_id: int, is_organiser: bool) -> Member:
    with locked_for(actor, organiser=True) as club:
        member = _find(club.members.active().exclude(user=None), member_id)
        if member.is_organiser and not is_organiser:
            _require_another_organiser(member)
            renew_keys(club)
        club.members.filter(pk=member.pk).update(is_organiser=is_organiser)
        broadcast.access_changed(member.user_id or 0)
    return member


def renew_key(actor: Member, member_id: int, key: str) -> None:
    """Replace the link to one place. `key` is the one that the organiser's page showed."""
    with locked_for(actor, organiser=True) as club:
        club.members.filter(pk=member_id, key=key).update(key=new_code())


def depart(member: Member, state: MemberStatus) -> None:
    """Their results stay."""
    signals.member_gone.send(Member, member=member)
    was_organiser = member.is_organiser
    member.state, member.is_organiser, member.called_to = state, False, None
    member.counted_in_at = None
    member.save()
    GatheringAnswer.objects.filter(member=member).delete()
    if was_organiser:
        renew_keys(member.club)
    close_games_to(member.club_id, member.user_id)
    _leave_shared_device(member)
    keeps_someone_out = member.user_id and state == MemberStatus.REMOVED
    if not (keeps_someone_out or member.scores.exists()):
        member.delete()


def _leave_shared_device(member: Member) -> None:
    """Take a member off another's device at the open table, and off its list of those to add."""
    for table_id in open_table_ids(member.club_id):
        with locked_table(table_id) as table:
            for seat in table.seating:
                if seat.known_as == member.pk and table.status == Status.WAITING:
                    seats.vacate(table, seat)
    refresh_tables_of(member.club_id, None)


def close_games_to(club_id: int, user_id: int | None) -> None:
    """For one who has lost their place: they leave its tables, and their open pages notice."""
    if user_id is None:
        return
    for table_id in list(unfinished_tables(club_id).values_list("pk", flat=True)):
        with locked_table(table_id) as table:
            seats.withdraw_claims(table, user_id)
            if seat := table.seat_of(user_id):
                seats.give_up(table, seat)
    refresh_tables_of(club_id, user_id)
    running = Club(pk=club_id).games.filter(finished_at=None).exclude(sheet=None)
    for code in running.values_list("sheet__code", flat=True):
        broadcast.send(sheet_group(code), "sheet.changed")
    broadcast.access_changed(user_id)


def refresh_tables_of(club_id: int, user_id: int | None) -> None:
    """Redraw the tables that a user has open, as they have gained or lost their place.

    The club's open table is among them, as it lists the members who could share a device.
    """
    concerned = Q(connections__user=user_id or 0) | Q(pk__in=open_table_ids(club_id))
    still_open = Table.objects.filter(concerned, club=club_id).distinct()
    for table_id in still_open.values_list("pk", flat=True):
        transaction.on_commit(partial(refresh_pages, table_id))


def follow_name(user: User) -> None:
    for member in user.memberships.exclude(name=user.name).order_by("club"):
        with locked_club(member.club_id):
            user.memberships.filter(pk=member.pk).update(name=free_name(member, user.name))
            refresh_tables_of(member.club_id, None)


def free_name(member: Member, name: str) -> str:
    """The name, with a number if another member has it."""
    others = member.club.members.exclude(pk=member.pk or 0).exclude(name="")
    taken = set(map(names.key, others.values_list("name", flat=True)))
    candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if names.key(candidate) not in taken)


def renew_keys(club: Club) -> None:
    """An organiser has seen the links that give places back, so they go when the role does."""
    members = [Member(pk=pk, key=new_code()) for pk in club.members.values_list("pk", flat=True)]
    Member.objects.bulk_update(members, ["key"])


def clubs_of(player: User | None) -> list[Club]:
    places = player.memberships.active().select_related("club") if player else ()
    return sorted((member.club for member in places), key=lambda club: club.name.casefold())


def is_only_organiser(member: Member) -> bool:
    others = member.club.members.filter(is_organiser=True, user__banned=False).exclude(pk=member.pk)
    return member.is_organiser and not others.exists()


def require_room_for(player: User) -> None:
    if player.memberships.active().count() >= MAX_CLUBS:
        refusal = _("You can be in %(limit)s clubs at most. Leave one first.")
        raise ActionError(refusal % {"limit": MAX_CLUBS})


def admit(member: Member) -> None:
    if member.club.members.active().count() >= MAX_MEMBERS:
        raise ActionError(_("A club has room for %(limit)s members.") % {"limit": MAX_MEMBERS})
    member.state = MemberStatus.ACTIVE
    member.save()
    refresh_tables_of(member.club_id, member.user_id)


def _find(members: QuerySet[Member], member_id: int) -> Member:
    if member := members.filter(pk=member_id).first():
        return member
    raise ActionError(_("That cannot be done for this member."))


def _require_another_organiser(member: Member) -> None:
    if is_only_organiser(member):
        raise ActionError(_("Make someone else an organiser first, or close the club."))
