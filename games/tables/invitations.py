"""Invitations to a table: by name, by email, to a rematch, or back to a paused game."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import limits, mail, names, relations
from accounts.models import Bond, User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Table
from games.models.invitation import InvitationKind
from games.rummy.shuffle import digest

from . import events, offers
from .locking import locked_table
from .state import build_state

MAX_OPPONENTS = 12
REPEAT_TIMEOUT = 60  # seconds in which the same mail counts as a double tap


def friends_and_opponents(user: User) -> list[User]:
    """Friends, and then the latest opponents. A friend who blocks them stays, as on a profile."""
    friends = User.objects.filter(regarded__user=user, regarded__kind=Bond.FRIEND).order_by("name")
    tables = user.seats.filter(table__version__gt=0).order_by("-pk").values_list("table", flat=True)
    opponents = User.objects.filter(seats__table__in=list(tables[:30])).order_by("-seats__pk")
    unwanted = relations.blocks_of([user.pk])[user.pk] | {user.pk}
    recent = [other for other in dict.fromkeys(opponents) if other.pk not in unwanted]
    known = dict.fromkeys([*friends, *recent[:MAX_OPPONENTS]])
    return [other for other in known if not other.banned]


def invite_by_name(table_id: int, sender: User, name_or_address: str) -> str:
    """Returns what to tell the sender."""
    wanted = names.key(name_or_address)
    if "@" in wanted:
        return _invite_by_mail(table_id, sender, wanted)
    known = User.objects.filter(username=wanted, is_guest=False, banned=False)
    recipient = known.first() if wanted.isprintable() else None
    if recipient is None:
        raise ActionError(_("No player has that name."))
    return _invite(table_id, sender, recipient)


def invite_by_id(table_id: int, sender: User, user_id: int | None) -> str:
    recipient = next(
        (other for other in friends_and_opponents(sender) if other.pk == user_id), None
    )
    if recipient is None:
        raise ActionError(_("You cannot invite that player."))
    return _invite(table_id, sender, recipient)


def decline(recipient: User, invitation_id: int) -> None:
    """The table is told."""
    if invitation := recipient.invitations.filter(pk=invitation_id, declined=False).first():
        with locked_table(invitation.table_id) as table:
            table.invitations.filter(pk=invitation_id).update(declined=True)
        broadcast.notifications_changed(recipient.pk)


def withdraw(table: Table, **which: int) -> None:
    for invitation in table.invitations.filter(**which):
        invitation.delete()
        broadcast.notifications_changed(invitation.recipient_id)


def pass_on_rematch(table: Table, leaver_id: int, heir_id: int) -> None:
    """A rematch stays on offer for as long as someone waits at it."""
    for invitation in table.invitations.filter(sender=leaver_id, kind=InvitationKind.REMATCH):
        invitation.sender_id = heir_id
        invitation.save()
        broadcast.notifications_changed(invitation.recipient_id)


def call_back(table: Table) -> None:
    """Invite those who have yet to agree to end a pause, and nobody else."""
    sender = next(seat.user for seat in table.players if seat.agrees)
    invited = set(table.invitations.values_list("recipient", flat=True))
    for seat in table.people:
        is_awaited = seat in table.players and not seat.agrees
        if seat.user and not is_awaited and seat.user_id in invited:
            withdraw(table, recipient=seat.user.pk)
        elif sender and seat.user and is_awaited and seat.user_id not in invited:
            send(table, sender, seat.user, InvitationKind.PLAY_ON)


def send(table: Table, sender: User, recipient: User, kind: InvitationKind) -> None:
    """Any invitation readmits one whom the host has removed."""
    table.unwelcome = [user_id for user_id in table.unwelcome if user_id != recipient.pk]
    table.invitations.filter(recipient=recipient, declined=True).delete()
    facts = {"sender": sender, "kind": kind}
    invitation, is_new = table.invitations.get_or_create(recipient=recipient, defaults=facts)
    if is_new:
        events.announce(events.invited, table, invitation=invitation)
    broadcast.notifications_changed(recipient.pk)


def _invite(table_id: int, sender: User, recipient: User) -> str:
    with _locked_to_invite(table_id, sender) as table:
        if table.seat_of(recipient.pk):
            raise ActionError(_("That player is here."))
        if not _may_invite(table, sender, recipient):
            raise ActionError(_("You cannot invite that player."))
        send(table, sender, recipient, InvitationKind.BY_NAME)
    return _("%(name)s is invited.") % {"name": recipient}


def _invite_by_mail(table_id: int, sender: User, address: str) -> str:
    if sender.is_guest:
        raise ActionError(_("You need an account to invite by email. Send the link instead."))
    try:
        validate_email(address if len(address) < 255 else "")
    except ValidationError:
        raise ActionError(_("That is not an email address.")) from None
    with _locked_to_invite(table_id, sender) as table:
        limits.MAIL.hit(sender.pk)
        # The answer is the same whoever has the address, so it gives away no member and no block.
        member = User.objects.filter(email=address).first()
        if member is None or _may_invite(table, sender, member):
            _queue_mail_once(table, sender, address, member.language if member else get_language())
            if member and not table.seat_of(member.pk):
                send(table, sender, member, InvitationKind.BY_MAIL)
    if not settings.SENDS_MAIL:
        return _("This site sends no email, so only a member sees the invitation. Send the link.")
    return _("An invitation will be emailed to %(address)s.") % {"address": address}


def _queue_mail_once(table: Table, sender: User, address: str, language: str) -> None:
    if cache.add(f"invited:{table.code}:{digest(address)}", True, REPEAT_TIMEOUT):
        mail.queue(address, language, "tables/invitation_mail.txt", table=table, sender=sender)


def _may_invite(table: Table, sender: User, recipient: User) -> bool:
    """Only the host can undo a removal."""
    is_kept_out = recipient.pk in table.unwelcome and sender.pk != table.host_id
    return not (is_kept_out or relations.is_blocked_by(sender, [recipient.pk]))


@contextmanager
def _locked_to_invite(table_id: int, sender: User) -> Iterator[Table]:
    with locked_table(table_id) as table:
        offers.require(offers.why_not_invite(build_state(table)))
        limits.INVITATIONS.hit(sender.pk)
        yield table
