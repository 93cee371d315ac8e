"""Invitations to a waiting table, by name or by e-mail."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import limits, mail, names, relations
from accounts.models import Bond, User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Invitation, Status, Table

from .locking import locked_table

MAX_OPPONENTS = 12


def friends_and_opponents(user: User) -> list[User]:
    """Friends, and then the latest opponents."""
    friends = User.objects.filter(regarded__user=user, regarded__kind=Bond.FRIEND).order_by("name")
    tables = user.seats.filter(table__version__gt=0).order_by("-pk").values_list("table", flat=True)
    opponents = User.objects.filter(seats__table__in=list(tables[:30])).order_by("-seats__pk")
    unwanted = relations.blocked_either_way(user) | {user.pk}
    recent = [other for other in dict.fromkeys(opponents) if other.pk not in unwanted]
    known = dict.fromkeys([*friends, *recent[:MAX_OPPONENTS]])
    return [other for other in known if other.pk not in unwanted and not other.banned]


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


@transaction.atomic
def _invite(table_id: int, sender: User, recipient: User) -> str:
    table = _table_to_invite_to(table_id, sender)
    if table.seat_of(recipient.pk):
        raise ActionError(_("That player is here."))
    if relations.is_blocked_by(sender, [recipient.pk]):
        raise ActionError(_("You cannot invite that player."))
    if recipient.pk in table.unwelcome:
        if sender.pk != table.host_id:
            raise ActionError(_("You cannot invite that player."))
        with locked_table(table_id) as table:
            table.unwelcome = [user_id for user_id in table.unwelcome if user_id != recipient.pk]
    Invitation.objects.get_or_create(table=table, recipient=recipient, defaults={"sender": sender})
    broadcast.notifications_changed(recipient.pk)
    return _("%(name)s is invited.") % {"name": recipient}


@transaction.atomic
def _invite_by_mail(table_id: int, sender: User, address: str) -> str:
    if sender.is_guest:
        raise ActionError(_("You need an account to invite by e-mail. Send the link instead."))
    try:
        validate_email(address if len(address) < 255 else "")
    except ValidationError:
        raise ActionError(_("That is not an e-mail address.")) from None
    table = _table_to_invite_to(table_id, sender)
    limits.MAIL.hit(sender.pk)
    # The answer is the same whoever has the address, so it gives away no member and no block.
    member = User.objects.filter(email=address).first()
    if not (member and relations.is_blocked_by(sender, [member.pk])):
        language = member.language if member else get_language()
        mail.queue(address, language, "tables/invitation_mail.txt", table=table, sender=sender)
        if member and not table.seat_of(member.pk):
            table.invitations.get_or_create(recipient=member, defaults={"sender": sender})
            broadcast.notifications_changed(member.pk)
    return _("An invitation is on its way to %(address)s.") % {"address": address}


def withdraw(table: Table, recipient_id: int | None = None) -> None:
    invitations = table.invitations.all()
    for invitation in invitations.filter(recipient=recipient_id) if recipient_id else invitations:
        invitation.delete()
        broadcast.notifications_changed(invitation.recipient_id)


def _table_to_invite_to(table_id: int, sender: User) -> Table:
    table = Table.objects.get(pk=table_id)
    if table.status != Status.WAITING:
        raise ActionError(_("This game has already started."))
    limits.INVITATIONS.hit(sender.pk)
    return table
