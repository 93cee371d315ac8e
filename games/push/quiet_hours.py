"""The hours in which a player wants no notice, by the clock where they are."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings

from games.models import PushSettings


class QuietSpell(NamedTuple):
    start: datetime
    end: datetime


def quiet_spell_at(moment: datetime, wishes: PushSettings) -> QuietSpell | None:
    """Return the quiet hours that a moment falls in, if it does."""
    if not wishes.has_quiet_hours:
        return None
    zone = ZoneInfo(wishes.time_zone or settings.TIME_ZONE)
    today, is_overnight = moment.astimezone(zone).date(), wishes.quiet_until < wishes.quiet_from
    for day in (today - timedelta(days=1), today):
        start = datetime.combine(day, wishes.quiet_from, zone)
        end = datetime.combine(day + timedelta(days=is_overnight), wishes.quiet_until, zone)
        if start.astimezone(UTC) <= moment < end.astimezone(UTC):
            return QuietSpell(start.astimezone(UTC), end.astimezone(UTC))
    return None
