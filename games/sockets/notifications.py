"""What every page shows: waiting turns, invitations, friends, calls, warnings and answers."""

from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import ResolverMatch, is_valid_path
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.guests import get_player
from accounts.models import Bond, Relation, Sanction, Site, User
from accounts.relations import new_friends_of
from games.common import broadcast
from games.common.markup import render_compact
from games.models import (
    Clock,
    Club,
    ClubGame,
    Feedback,
    Gathering,
    GatheringAnswer,
    Invitation,
    Member,
    Seat,
    Table,
)
from games.models.gathering import NEWS_TIME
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
    found = [
        rows.filter(**{f"{user}__in": user_ids}).order_by().values_list(user, flat=True)
        for rows, user in (
            (Invitation.objects.filter(declined=False), "recipient"),
            (Seat.objects.filter(is_awaited=True), "user"),
            (Seat.objects.filter(is_called=True), "user"),
            (_fresh_starts(), "member__user"),
            (Sanction.objects.filter(seen=False), "user"),
            (Relation.objects.filter(is_news=True), "other"),
            (_UNSEEN_ANSWERS, "sender"),
            (Member.objects.filter(called_to__isnull=False), "user"),
        )
    ]
    return set(found[0].union(*found[1:]))


def render_notifications(player: User | None, code: str = "") -> SafeString:
    """`code` is that of the table whose page shows them. Nothing there leads to that table."""
    if player is None or not users_with_notifications({player.pk}):
        return render_compact(TEMPLATE, {})
    waiting = waiting_tables(player)
    shown = {
        "waiting": len(waiting),
        "next_table": _next_table(waiting, code),
        "call": _latest_call(player),
        "seat": player.seats.filter(is_called=True).exclude(table__code=code).order_by("pk").last(),
        "gathering": begun_gathering(player, code),
        "invitations": _open_invitations(player, code),
        "friends": _new_friends(player),
        "sanctions": player.sanctions.filter(seen=False).order_by("-pk")[:MAX_SHOWN],
        "answers": unseen_answers(player).order_by("-answered_at")[:MAX_SHOWN],
    }
    return render_compact(TEMPLATE, shown)


def render_banner(site: Site) -> SafeString:
    return render_compact("sockets/banner.html#banner", {"site_settings": site})


def waiting_tables(player: User) -> list[Table]:
    """Return the slow games in which it is the player's turn, first the one with least time."""
    awaited = Table.objects.filter(seats__user=player, seats__is_awaited=True)
    return list(awaited.defer("snapshot").order_by("deadline"))


def begun_gathering(player: User, code: str = "") -> Gathering | None:
    """Return one that has just begun, if the player said yes and is not at that club's table."""
    told = _fresh_starts().filter(
        member__in=player.memberships.active().exclude(club__tables__code=code)
    )
    return Gathering.objects.filter(club__members__answer__in=told, is_called_off=False).first()


def note_start_seen(user_id: int | None, **club: int) -> None:
    """Take the news of a gathering's start away. `club` has a lookup, such as `pk`."""
    told = _fresh_starts().filter(
        member__user=user_id, member__club__in=Club.objects.filter(**club)
    )
    if user_id and told.exists():  # so that a page which has nothing to store takes no lock
        told.update(told_at=None)
        broadcast.notifications_changed(user_id)


def _fresh_starts() -> QuerySet[GatheringAnswer]:
    return GatheringAnswer.objects.filter(told_at__gt=timezone.now() - NEWS_TIME)


def _next_table(waiting: list[Table], code: str) -> Table | None:
    """Return where to go on from the page of a slow game that no longer waits for the player."""
    is_done = waiting and code and all(table.code != code for table in waiting)
    is_slow = is_done and Table.objects.filter(code=code, clock__gte=Clock.DAY).exists()
    return waiting[0] if is_slow else None


def _latest_call(player: User) -> Summons | None:
    games = ClubGame.objects.filter(called__user=player)
    calls = games.values_list("pk", "round", "number", "table__code")
    return max((Summons(*values) for values in calls), default=None)


def _open_invitations(player: User, code: str) -> list[Invitation]:
    """The player's latest invitations that lead to a seat at another table."""
    blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
    received = player.invitations.filter(declined=False).exclude(sender__in=blocked)
    latest = received.exclude(table__code=code).select_related("sender", "table").order_by("-pk")
    return list(islice(filter(_leads_to_a_seat, latest), MAX_SHOWN))


def _new_friends(player: User) -> list[tuple[Relation, bool]]:
    """Return who has added the player as a friend, each with whether that is returned."""
    friend_ids = set(player.relations.filter(kind=Bond.FRIEND).values_list("other", flat=True))
    return [(added, added.user_id in friend_ids) for added in new_friends_of(player)[:MAX_SHOWN]]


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
