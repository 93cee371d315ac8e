"""What follows a player from page to page: invitations, and word from the moderators."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.guests import player_of
from accounts.models import Bond, User

MOST_SHOWN = 3


def news_for(player: User | None) -> SafeString:
    shown: dict[str, Any] = {}
    if player:
        blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
        invitations = player.invitations.exclude(sender__in=blocked).select_related(
            "sender", "table"
        )
        shown = {
            "invitations": invitations.order_by("-pk")[:MOST_SHOWN],
            "sanctions": player.sanctions.filter(seen=False).order_by("-pk")[:MOST_SHOWN],
        }
    return SafeString(render_to_string("parts/news.html", shown).strip())


def context(request: HttpRequest) -> dict[str, Any]:
    return {"news": lambda: news_for(player_of(request))} if hasattr(request, "user") else {}
