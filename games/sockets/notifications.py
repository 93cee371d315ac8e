"""Invitations, calls to an evening's tables, and moderators' warnings and answers."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from accounts.guests import get_player
from accounts.models import Bond, Sanction, User
from games.common.markup import render_compact, render_partial
from games.models import ClubGame, Feedback, Invitation, Member

TEMPLATE = "sockets/notifications.html"
MAX_SHOWN = 3
_UNSEEN_ANSWERS = Feedback.objects.filter(answered_at__isnull=False, answer_seen=False)


def unseen_answers(player: User) -> QuerySet[Feedback]:
    return _UNSEEN_ANSWERS.filter(sender=player)


def users_with_notifications(user_ids: set[int]) -> set[int]:
    """For the others, `render_notifications(None)` gives the same as their own would."""
    return {
        *Invitation.objects.filter(recipient__in=user_ids, declined=False).values_list(
            "recipient", flat=True
        ),
        *Sanction.objects.filter(user__in=user_ids, seen=False).values_list("user", flat=True),
        *_UNSEEN_ANSWERS.filter(sender__in=user_ids).values_list("sender", flat=True),
        *Member.objects.filter(user__in=user_ids, called_to__isnull=False).values_list(
            "user", flat=True
        ),
    }


def render_notifications(player: User | None) -> SafeString:
    if player is None:
        return render_partial(TEMPLATE)
    blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
    invitations = player.invitations.filter(declined=False).exclude(sender__in=blocked)
    shown = {
        "calls": ClubGame.objects.filter(called__user=player).order_by("-pk")[:1],
        "invitations": invitations.select_related("sender", "table").order_by("-pk")[:MAX_SHOWN],
        "sanctions": player.sanctions.filter(seen=False).order_by("-pk")[:MAX_SHOWN],
        "answers": unseen_answers(player).order_by("-answered_at")[:MAX_SHOWN],
    }
    return render_compact(TEMPLATE, shown)


def context_processor(request: HttpRequest) -> dict[str, Any]:
    return (
        {"notifications": lambda: render_notifications(get_player(request))}
        if hasattr(request, "user")
        else {}
    )
