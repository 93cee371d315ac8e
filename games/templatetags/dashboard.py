"""The beta at a glance, for the admin's front page."""

from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.db.models import Count
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import Mail, Site
from games.background import backups
from games.models import Connection, Feedback, Kind, Report, Table

register = template.Library()

DAYS = 7


@register.inclusion_tag("admin/dashboard.html")
def dashboard() -> dict[str, Any]:
    now = timezone.localtime()
    games = Table.objects.filter(
        kind=Kind.GAME, version__gt=0, created_at__gte=now - timedelta(DAYS)
    )
    started = dict(games.values_list(TruncDate("created_at")).annotate(Count("pk")))
    days = [(now - timedelta(ago)).date() for ago in range(DAYS)]
    return {
        "online": Connection.objects.values("user").distinct().count(),
        "games": [(day, started.get(day, 0)) for day in days],
        "reports": Report.objects.filter(handled=False).count(),
        "feedback": Feedback.objects.filter(handled=False).count(),
        "sends_mail": settings.SENDS_MAIL,
        "site": Site.load(),
        "backup": backups.latest(),
        "queued": Mail.objects.count(),
    }
