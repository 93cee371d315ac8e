"""Times on a page. Each is written in the site's zone, and static/js/common/times.js makes it the
reader's own. So one render serves readers in any zone.
"""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _


def end_of(day: date) -> datetime:
    """Return when a day ends in the site's zone."""
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def zone_or_blank(name: str) -> str:
    """Return the name of the time zone that a browser has sent, if this machine knows it."""
    try:
        return ZoneInfo(name[:64]).key
    except (ValueError, KeyError, OSError):
        return ""


def when(moment: datetime) -> SafeString:
    """Such as "Today 14:05", "Yesterday 09:30" or "3 May"."""
    local, today = timezone.localtime(moment), timezone.localdate()
    days = {today: _("Today %(time)s"), today - timedelta(days=1): _("Yesterday %(time)s")}
    if local.date() in days:
        return _element(local, "when", days[local.date()] % {"time": date_format(local, "H:i T")})
    return _element(
        local, "when", date_format(local, "j F" if local.year == today.year else "j F Y")
    )


def on_day(moment: datetime) -> SafeString:
    """Such as "3 May 2026"."""
    return _element(moment, "day", date_format(timezone.localtime(moment), "j F Y"))


def at_time(moment: datetime) -> SafeString:
    """Such as "14:05"."""
    return _element(moment, "time", date_format(timezone.localtime(moment), "H:i T"))


def day_and_time(moment: datetime) -> SafeString:
    """Such as "3 May 14:05", with the year if it is another."""
    local = timezone.localtime(moment)
    is_this_year = local.year == timezone.localdate().year
    return _element(
        local, "both", date_format(local, "j F H:i T" if is_this_year else "j F Y H:i T")
    )


def weekday_and_time(moment: datetime) -> SafeString:
    """Such as "Sunday 3 May 14:05"."""
    text = capfirst(date_format(timezone.localtime(moment), "l j F H:i T"))
    return _element(moment, "weekday", str(text))


def _element(moment: datetime, style: str, text: str) -> SafeString:
    stamp = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-style="{}">{}</time>', stamp, style, text)
