"""The projector's link."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from games.clubs.access import member_of
from games.models import Evening


def screen_key(evening: Evening, code: str = "") -> str:
    """The secret in the projector's link. That page shows the club's link, and so goes with it."""
    seed = f"{evening.pk}:{code or evening.club.code}"
    return salted_hmac("screen", seed, algorithm="sha256").hexdigest()[:16]


def find_screen(evening_id: int, key: str, player: User | None) -> Evening | None:
    """An old link works only in a member's browser."""
    evenings = Evening.objects.filter(pk=evening_id, club__closed_at=None)
    if (evening := evenings.select_related("club").first()) is None:
        return None
    codes = [evening.club.code]
    if member_of(evening.club, player):
        codes += evening.club.old_codes.values_list("code", flat=True)
    is_right = any(constant_time_compare(key, screen_key(evening, code)) for code in codes)
    return evening if is_right else None
