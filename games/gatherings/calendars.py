"""A gathering as a file for a calendar."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.models import Gathering
from games.models.gathering import DURATION

from .services import plan_of

ZONE_MARGIN = timedelta(days=366)


def as_ics(gathering: Gathering, url: str) -> bytes:
    """Write it in its own time zone, which each member's calendar turns into theirs."""
    from icalendar import Calendar, Event  # only here, to spare a small machine's memory

    start = plan_of(gathering).starts_at
    what = _("Tournament") if gathering.is_tournament else _("500 Rummy")
    event = Event.new(
        uid=f"{gathering.uid}@spelbordet",
        sequence=gathering.revision,
        stamp=gathering.changed_at,
        start=start,
        end=start + DURATION,
        summary=f"{what}: {gathering.club}",
        description=f"{gathering.text}\n{url}".strip(),
        url=url,
    )
    if gathering.is_weekly:
        event.add("rrule", {"freq": "weekly"})
    calendar = Calendar.new(prodid="-//Spelbordet//Gatherings//EN", subcomponents=[event])
    calendar.add_missing_timezones(start.date() - ZONE_MARGIN, start.date() + 10 * ZONE_MARGIN)
    return bytes(calendar.to_ical())
