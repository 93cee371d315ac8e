"""For the admin's templates: the beta at a glance, and what each action does."""

from typing import Any

from django import template
from django.conf import settings

from games.hosting import checklist
from games.models import Connection, Feedback
from games.pages import activity
from games.pages.chart import stacked_bars
from games.social.reports import reports_for

register = template.Library()


@register.inclusion_tag("admin/dashboard.html", takes_context=True)
def dashboard(context: template.Context) -> dict[str, Any]:
    days = activity.last_days()
    return {
        "online": Connection.objects.values("user").distinct().count(),
        "days": days,
        "players": stacked_bars([(day.day, day.returning, day.new) for day in days]),
        "games": stacked_bars([(day.day, day.finished, day.abandoned) for day in days]),
        "reports": reports_for(context["user"]).filter(handled=False).count(),
        "appeals": Feedback.objects.filter(handled=False, is_appeal=True).count(),
        "feedback": Feedback.objects.filter(handled=False, is_appeal=False).count(),
        "checklist": [(key, name, find()) for key, (name, find) in checklist.ROWS.items()],
        "user": context["user"],
        "sends_mail": settings.SENDS_MAIL,
        "has_https": context["request"].is_secure(),
    }


@register.simple_tag(takes_context=True)
def action_effects(context: template.Context) -> list[tuple[str, str, str]]:
    """Return the name, label and effect of each action of the list that is shown."""
    actions = context["cl"].model_admin.get_actions(context["request"]).values()
    return [(name, label, does.effect) for does, name, label in actions if hasattr(does, "effect")]
