"""Invitations, and moderators' warnings and answers, which every page shows."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.guests import get_player
from accounts.models import Bond, User
from games.models import Feedback

MAX_SHOWN = 3


def unseen_answers(player: User) -> QuerySet[Feedback]:
    return Feedback.objects.filter(sender=player, answered_at__isnull=False, answer_seen=False)


def render_notifications(player: User | None) -> SafeString:
    shown: dict[str, Any] = {}
    if player:
        blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
        invitations = (
            player.invitations.filter(declined=False)
            .exclude(sender__in=blocked)
            .select_related("sender", "table")
        )
        shown = {
            "invitations": invitations.order_by("-pk")[:MAX_SHOWN],
            "sanctions": player.sanctions.filter(seen=False).order_by("-pk")[:MAX_SHOWN],
            "answers": unseen_answers(player).order_by("-answered_at")[:MAX_SHOWN],
        }
    return SafeString(render_to_string("sockets/notifications.html", shown).strip())


def context_processor(request: HttpRequest) -> dict[str, Any]:
    return (
        {"notifications": lambda: render_notifications(get_player(request))}
        if hasattr(request, "user")
        else {}
    )
