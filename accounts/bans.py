"""Keeping a barred player's address out after the account is gone. Only a keyed hash is stored."""

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from .models import Measure, Sanction, User

ADDRESS_REFUSED = _(
    "That address cannot be used here. You can ask a moderator, under Send feedback."
)


def barring_sanction(user: User) -> Sanction | None:
    """The ban or the suspension that keeps this user out now."""
    kind = Measure.BAN if user.banned else Measure.SUSPEND
    return user.sanctions.filter(kind=kind).order_by("pk").last() if user.is_barred else None


def keep_address_out(user: User) -> None:
    if user.email and (sanction := barring_sanction(user)):
        sanction.address_hash = _hash(user.email)
        sanction.until = None if user.banned else user.suspended_until
        sanction.save(update_fields=["address_hash", "until"])


def is_kept_out(email: str) -> bool:
    holds = Q(until=None) | Q(until__gt=timezone.now())
    return Sanction.objects.filter(holds, address_hash=_hash(email)).exists()


def _hash(email: str) -> str:
    return salted_hmac("barred address", email.lower(), algorithm="sha256").hexdigest()
