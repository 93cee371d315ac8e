"""Invitations, calls to an evening's tables, and moderators' warnings and answers."""

from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import ResolverMatch, is_valid_path
from django.utils.safestring import SafeString

from accounts.guests import get_player
from accounts.models import Bond, Sanction, Site, User
from games.common.markup import render_compact
from games.models import ClubGame, Feedback, Invitation, Member
from games.models.invitation import InvitationKind
from games.tables import offers
from games.tables.state import build_state

TEMPLATE = "sockets/notifications.html"
MAX_SHOWN = 3
_UNSEEN_ANSWERS = Feedback.objects.filter(answered_at__isnull=False, answer_seen=False)


class Summons(NamedTuple):
    game_id: int
    round: int
    number: int
    code: str | None  # of its table, if it is played online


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


def render_notifications(player: User | None, code: str = "") -> SafeString:
    """`code` is that of the table whose page shows them. Nothing there leads to that table."""
    if player is None or player.has_seat_only:
        return render_compact(TEMPLATE, {})
    shown = {
        "call": _latest_call(player),
        "invitations": _open_invitations(player, code),
        "sanctions": player.sanctions.filter(seen=False).order_by("-pk")[:MAX_SHOWN],
        "answers": unseen_answers(player).order_by("-answered_at")[:MAX_SHOWN],
    }
    return render_compact(TEMPLATE, shown)


def render_banner(site: Site) -> SafeString:
    return render_compact("sockets/banner.html#banner", {"site_settings": site})


def _latest_call(player: User) -> Summons | None:
    games = ClubGame.objects.filter(called__user=player)
    calls = games.values_list("pk", "round", "number", "table__code")
    return max((Summons(*values) for values in calls), default=None)


def _open_invitations(player: User, code: str) -> list[Invitation]:
    """The player's latest invitations that lead to a seat at another table."""
    if not player.invitations.exists():  # as for most pages, and the query below is slow to build
        return []
    blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
    received = player.invitations.filter(declined=False).exclude(sender__in=blocked)
    latest = received.exclude(table__code=code).select_related("sender", "table").order_by("-pk")
    return list(islice(filter(_leads_to_a_seat, latest), MAX_SHOWN))


def _leads_to_a_seat(invitation: Invitation) -> bool:
    if invitation.kind == InvitationKind.PLAY_ON:
        return True
    return not offers.why_not_sit(build_state(invitation.table), invitation.recipient_id)


def table_code_in(path: str) -> str:
    """The code of the table whose page has this address, or else ""."""
    route = is_valid_path(path)
    is_table = isinstance(route, ResolverMatch) and route.url_name == "table"
    return route.kwargs["code"] if route and is_table else ""


def context_processor(request: HttpRequest) -> dict[str, Any]:
    def notifications() -> SafeString:
        return render_notifications(get_player(request), table_code_in(request.path))

    return {"notifications": notifications} if hasattr(request, "user") else {}
