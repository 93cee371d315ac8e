"""What a merge, an export and an erasure do with each of a user's rows in the games."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from accounts.models import User
from accounts.user_rules import (
    UserRows,
    add,
    counted,
    delete,
    move,
    move_unless_duplicate,
    not_exported,
    on_delete,
    values,
)
from games.models import (
    Award,
    Challenge,
    ChallengeTry,
    ComputerResult,
    ComputerSetup,
    Connection,
    DailyEntry,
    Feedback,
    GatheringAnswer,
    Handover,
    Invitation,
    Member,
    Message,
    Notice,
    PushSettings,
    PuzzleAttempt,
    Report,
    SavedRules,
    Seat,
    Sheet,
    Standing,
    Subscription,
    Table,
)
from games.rummy.record import write_record

from .chat import services as chat
from .clubs import merging, places, upkeep
from .common import broadcast
from .leaderboards import standings
from .tables import history, owners
from .tables.locking import refresh_pages


def _export_games(rows: UserRows) -> dict[str, Any]:
    seats = rows.found.select_related("table__daily").prefetch_related("table__seats")
    rated = ComputerResult.objects.filter(seat__in=rows.found).order_by("ended_at")
    return {
        "results_against_computers": list(rated.values("level", "won", "after", "ended_at")),
        "games": [
            {
                "seat": seat.number,
                "created": seat.table.created_at,
                "record": write_record(history.build_record(seat.table)),
            }
            for seat in seats.order_by("pk").iterator(chunk_size=10)
        ],
    }


def _export_clubs(rows: UserRows) -> dict[str, Any]:
    score, answers = ("place", "total", "head_start"), GatheringAnswer.objects.all()
    of_the_game = "finished_at", "is_struck", "is_friendly", "has_totals"
    game = {name: F(f"game__{name}") for name in of_the_game}
    return {
        "clubs": [
            {
                "club": member.club.name,
                "name": member.name,
                "state": member.state,
                "is_organiser": member.is_organiser,
                "joined_at": member.joined_at,
                "evenings": list(member.entrants.values_list("evening__name", flat=True)),
                "champion_of": list(member.titles.order_by("year").values_list("year", flat=True)),
                "past_names": sorted(set(member.past_names.values_list("key", flat=True))),
                "next_time": list(answers.filter(member=member).values("day", "attendance")),
                "results": list(member.scores.order_by("pk").values(*score, **game)),
            }
            for member in rows.found.select_related("club").order_by("pk")
        ]
    }


def _export_push(rows: UserRows) -> dict[str, Any]:
    fields = "muted", "has_quiet_hours", "quiet_from", "quiet_until", "time_zone"
    own = Subscription.objects.filter(browser__user=rows.user).order_by("pk")
    return {
        "notice_settings": list(rows.found.values(*fields)),
        "push_subscriptions": list(own.values("endpoint", "browser__user_agent")),
    }


def _describe_points(rows: UserRows) -> list[str]:
    points = rows.found.filter(voided=False).aggregate(all=Sum("points"))["all"]
    return (
        [ngettext("%d experience point", "%d experience points", points) % points] if points else []
    )


def _describe_places(rows: UserRows) -> list[str]:
    names = rows.found.order_by("pk").values_list("club__name", flat=True)
    return [_("The place in %(club)s") % {"club": name} for name in names]


def _why_not_merge_seats(rows: UserRows, heir: User) -> str:
    return owners.two_people(rows.user, heir) if owners.have_met(rows.user, heir) else ""


def _why_not_merge_places(rows: UserRows, heir: User) -> str:
    own = {member.club_id: member for member in heir.memberships.all()}
    pairs = ((place, own[place.club_id]) for place in rows.found.filter(club__in=own))
    return owners.two_people(rows.user, heir) if any(merging.have_met(*p) for p in pairs) else ""


def _move_deals(rows: UserRows, heir: User) -> None:
    """The heir's own try stays, but unranked if the guest saw the cards before it was over."""
    for day, seen_at in rows.found.values_list("daily", "table__created_at"):
        not_over = Q(table__finished_at=None) | Q(table__finished_at__gt=seen_at)
        heir.daily_entries.filter(not_over, daily=day).update(ranked=False)
    move_unless_duplicate(rows, heir)


def _move_first_tries(rows: UserRows, heir: User) -> None:
    """Of two tries at one puzzle, the earlier counts."""
    earlier = rows.found.filter(puzzle=OuterRef("puzzle"), tried_at__lt=OuterRef("tried_at"))
    heir.puzzle_attempts.filter(Exists(earlier)).delete()
    move_unless_duplicate(rows, heir)


def _move_challenges(rows: UserRows, heir: User) -> None:
    """Nobody can have tried their own."""
    heir.challenge_tries.filter(challenge__in=rows.found).delete()
    move(rows, heir)


def _move_challenge_tries(rows: UserRows, heir: User) -> None:
    """Of two tries at one challenge, the earlier counts."""
    rows.found.filter(challenge__sender=heir).delete()
    earlier = rows.found.filter(challenge=OuterRef("challenge"), pk__lt=OuterRef("pk"))
    heir.challenge_tries.filter(Exists(earlier)).delete()
    move_unless_duplicate(rows, heir)


def _move_chat(rows: UserRows, heir: User) -> None:
    chat.redraw_lines_of(rows.user)
    move(rows, heir)


def _move_invitations(rows: UserRows, heir: User) -> None:
    _redraw_invitations(rows)
    move_unless_duplicate(rows, heir)
    heir.invitations.filter(sender=heir).delete()


def _redraw_invitations(rows: UserRows) -> None:
    """A table shows for whom it holds a seat, and who has said no thanks."""
    invitations = rows.found.values_list("recipient", "table")
    for recipient_id in {recipient_id for recipient_id, _table in invitations}:
        broadcast.notifications_changed(recipient_id)
    for table_id in {table_id for _recipient, table_id in invitations}:
        transaction.on_commit(partial(refresh_pages, table_id))


# Awards move before the seats, and the standings are summed from them afterwards.
add(
    Award,
    "user",
    merge=move,
    export=values("awards", "won", "points", "against", "mu_change", "voided", "granted_at"),
    erase=on_delete,
    describe=_describe_points,
)
add(
    Seat,
    "user",
    merge=lambda rows, heir: owners.transfer_seats(rows.user, heir),
    export=_export_games,
    erase=lambda rows: owners.erase_from_seats(rows.user),
    describe=counted(ngettext_lazy("%d game", "%d games")),
    why_not_merge=_why_not_merge_seats,
)
add(
    Member,
    "user",
    merge=lambda rows, heir: places.merge_places(rows.user, heir),
    export=_export_clubs,
    erase=lambda rows: upkeep.erase_places(rows.user),
    describe=_describe_places,
    why_not_merge=_why_not_merge_places,
)
# The place is exported by whoever holds it.
add(Handover, "former_user", merge=move, export=not_exported, erase=on_delete)
add(
    Standing,
    "user",
    merge=lambda rows, heir: standings.recount(heir),
    export=values("standings", "board", "period", "value"),
    erase=on_delete,
)
# A host has a seat, so `owners` has seen to the open tables, and they are among the games.
add(Table, "host", merge=move, export=not_exported, erase=on_delete)
add(
    Seat,
    "claimant",
    merge=lambda rows, heir: owners.withdraw_claims(rows.user),
    export=not_exported,
    erase=lambda rows: owners.withdraw_claims(rows.user),
)
# These last only while a page is open.
add(Connection, "user", merge=on_delete, export=not_exported, erase=on_delete)
add(
    DailyEntry,
    "user",
    merge=_move_deals,
    export=values("deals_of_the_day", "daily", "score", "ranked", "voided"),
    erase=on_delete,
)
add(
    PuzzleAttempt,
    "user",
    merge=_move_first_tries,
    export=values("puzzles", "puzzle", "kind", "solved", "solved_later", "mu_change", "tried_at"),
    erase=on_delete,
    describe=counted(ngettext_lazy("%d puzzle", "%d puzzles")),
)
add(
    Challenge,
    "sender",
    merge=_move_challenges,
    export=values("challenges", "record", "lead", "made_at"),
    erase=on_delete,
)
add(Challenge, "recipient", merge=move, export=not_exported, erase=on_delete)  # it is unplayed
add(
    ChallengeTry,
    "user",
    merge=_move_challenge_tries,
    export=values("challenge_tries", "challenge__sender__name", "lead"),
    erase=on_delete,
)
add(
    SavedRules,
    "user",
    merge=move_unless_duplicate,
    export=values("saved_rules", "name", "rules"),
    erase=on_delete,
    describe=lambda rows: [_("Saved rules")] if rows.found.exclude(name="").exists() else [],
)
add(
    ComputerSetup,
    "user",
    merge=move_unless_duplicate,
    export=values("computer_setup", "rules", "opponents", "level"),
    erase=on_delete,
)
add(PushSettings, "user", merge=move_unless_duplicate, export=_export_push, erase=on_delete)
add(Notice, "user", merge=move, export=not_exported, erase=on_delete)  # it has no words yet
add(
    Sheet,
    "keeper",
    merge=move,
    export=values("score_sheets", "names", "rules_text", "rounds", "changed_at"),
    erase=on_delete,
    describe=counted(ngettext_lazy("%d score sheet", "%d score sheets")),
)
add(
    Message,
    "user",
    merge=_move_chat,
    export=values("chat", "phrase", "text", "sent_at"),
    erase=lambda rows: chat.redraw_lines_of(rows.user),
)
add(
    Invitation,
    "sender",
    merge=_move_invitations,
    export=values("invitations_sent", "recipient__name"),
    erase=_redraw_invitations,
)
add(
    Invitation,
    "recipient",
    merge=_move_invitations,
    export=values("invitations", "sender__name"),
    erase=_redraw_invitations,
)
add(Report, "sender", merge=move, export=values("reports", "text", "sent_at"), erase=on_delete)
# A report's text would give away who sent it.
add(Report, "accused", merge=move, export=not_exported, erase=on_delete)
add(
    Feedback,
    "sender",
    merge=move,
    export=values("feedback", "text", "sent_at", "answer"),
    erase=delete,
    describe=counted(
        ngettext_lazy("%d message to the moderators", "%d messages to the moderators")
    ),
)
