""" "This is me": a code with which a guest is the same player in one more browser."""

import re
import unicodedata
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from .models import Browser, PairingCode

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be taken for another
LENGTH = 8  # 39 bits, against the few guesses that `limits.PAIRING` allows
LIFETIME = timedelta(minutes=10)


def valid_codes() -> QuerySet[PairingCode]:
    return PairingCode.objects.filter(expires_at__gt=timezone.now(), browser__user__is_guest=True)


def make_code(browser: Browser) -> None:
    """Give the browser a code to show, in the place of any earlier one."""
    fresh = {"code": get_random_string(LENGTH, LETTERS), "expires_at": timezone.now() + LIFETIME}
    PairingCode.objects.update_or_create(browser=browser, defaults=fresh)


def find_code(typed: str) -> PairingCode | None:
    """Return the code that was typed or pasted, in any case and spacing, or as its whole link."""
    text = unicodedata.normalize("NFKC", typed).rpartition("code=")[2].partition("&")[0]
    code = re.sub("[^A-Z0-9]", "", text.upper())
    return valid_codes().select_related("browser__user").filter(code=code).first()


def use_up(code: PairingCode) -> bool:
    """Whether this caller got it. Of two who come at once, one does."""
    return bool(valid_codes().filter(code=code.code).delete()[0])
