"""What moderators do to players. Each measure is recorded and takes effect at once."""

from contextlib import suppress
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from . import names, signals
from .models import Measure, Sanction, User


def may_moderate(moderator: User, user: User) -> bool:
    """Staff answer only to a superuser, or a moderator could take over an admin's account."""
    return user != moderator and (
        moderator.is_superuser or not (user.is_staff or user.is_superuser)
    )


@transaction.atomic
def sanction(user: User, kind: str, reason: str, by: User, days: int = 1, name: str = "") -> None:
    entry = Sanction(user=user, kind=kind, reason=reason, by=by)
    until = timezone.now() + timedelta(days=days)
    match kind:
        case Measure.MUTE:
            user.muted_until = entry.until = until
        case Measure.SUSPEND:
            user.suspended_until = entry.until = until
        case Measure.BAN:
            user.banned = True
        case Measure.RENAME:
            entry.former_name, user.name = user.name, name
            user.username = user.username if user.is_guest else names.key(name)
        case Measure.LIFT:
            user.banned, user.suspended_until = False, None
            user.sanctions.filter(kind__in=[Measure.SUSPEND, Measure.BAN]).update(seen=True)
        case Measure.UNMUTE:
            user.muted_until = None
            user.sanctions.filter(kind=Measure.MUTE).update(seen=True)
    user.save()
    entry.save()
    if kind in (Measure.RENAME, Measure.BAN, Measure.LIFT):
        signals.display_changed.send(User, user=user)
    if kind == Measure.RENAME:
        signals.renamed.send(User, user=user)
    signals.access_changed.send(User, user=user)
    signals.notifications_changed.send(User, user=user)


@transaction.atomic
def lift_ban(ban: Sanction, by: User) -> bool:
    """Also for a deleted account, whose address may then sign up. False if nothing was in force."""
    if user := User.objects.filter(sanctions=ban).first():
        if was_barred := user.is_barred:
            with translation.override(user.language or settings.LANGUAGE_CODE):
                reason = _("Welcome back.")
            sanction(user, Measure.LIFT, reason, by)
        return was_barred
    if not Sanction.objects.filter(pk=ban.pk).exclude(address_hash="").update(address_hash=""):
        return False
    Sanction.objects.create(kind=Measure.LIFT, reason=ban.reason, by=by)
    return True


def pass_on(guest: User, user: User) -> None:
    """Give `user` a guest's sanctions and their effects. Of two periods, the longer holds."""
    user.banned |= guest.banned
    user.unlisted |= guest.unlisted
    for field in ("suspended_until", "muted_until"):
        ends = filter(None, (getattr(guest, field), getattr(user, field)))
        setattr(user, field, max(ends, default=None))
    # They may have signed up under the old name just before a moderator changed it.
    if user.former_guest_id == guest.pk and was_taken_away(guest, user.name):
        _take_name_if_free(user, guest.name)
    user.save(
        update_fields=["banned", "unlisted", "suspended_until", "muted_until", "name", "username"]
    )
    guest.sanctions.update(user=user)


def _take_name_if_free(user: User, name: str) -> None:
    with suppress(ValidationError):
        key = names.key(names.clean_account_name(name))
        if not User.objects.filter(username=key).exists():
            user.name, user.username = name, key


def all_names(user: User) -> list[str]:
    """The user's name, and those that moderators have changed."""
    former = user.sanctions.exclude(former_name="").values_list("former_name", flat=True)
    return [user.name, *former]


def present_username(name: str) -> str:
    """Return the username that signs in by this name. One who was renamed may not know it yet."""
    key = names.key(name)
    if key.isprintable() and not User.objects.filter(username=key).exists():
        renamed = Sanction.objects.filter(kind=Measure.RENAME, user__is_guest=False).order_by("-pk")
        for former_name, username in renamed.values_list("former_name", "user__username"):
            if names.key(former_name) == key:
                return str(username)
    return key


def was_taken_away(user: User, name: str) -> bool:
    present, *former = map(names.key, all_names(user))
    return names.key(name) != present and names.key(name) in former


def check_name(user: User | None, name: str) -> None:
    if user and was_taken_away(user, name):
        raise ValidationError(_("A moderator has changed that name. Choose another."))


def set_unlisted(user: User, unlisted: bool) -> None:
    user.unlisted = unlisted
    user.save(update_fields=["unlisted"])
    signals.display_changed.send(User, user=user)


def reset_path(user: User) -> str:
    keys = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=keys)
