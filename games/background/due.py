"""The work that tables have scheduled: computer moves, timeouts and automatic deals."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import rummy
from games.common.errors import ActionError
from games.models import Level, Outcome, Seat, Source, Status, Table
from games.tables import clocks, create, dealing, moves, reminders, results, votes
from games.tables.kinds import kind_of
from games.tables.locking import locked_table
from games.workers.pools import BotRequest

LEASE = timedelta(seconds=15)
BATCH_SIZE = 50


class MoveJob(NamedTuple):
    table_id: int
    version: int
    requests: list[tuple[BotRequest, Source]]
    no_fallback: bool  # to a weaker level


def upcoming() -> list[tuple[int, datetime]]:
    """The next tables to fall due, and when."""
    soonest = _unleased().filter(due_at__isnull=False).order_by("due_at")[:BATCH_SIZE]
    return [(pk, at) for pk, at in soonest.values_list("pk", "due_at") if at]


def claim(table_id: int) -> MoveJob | None:
    """Lease a table that is due. Work that needs no computer player is done at once."""
    now = timezone.now()
    # Not `leases.claim`, whose three queries would hold up the moves behind this one.
    is_ours = _unleased().filter(pk=table_id, due_at__lte=now).update(leased_until=now + LEASE)
    table = Table.objects.filter(pk=table_id).first() if is_ours else None
    if table is None:
        return None
    asked = clocks.computers_to_ask(table)
    if table.calls_until or not asked:
        _release_and_deal(table_id)
        return None
    kind, requests = kind_of(table), [(_bot_request(table, seat), by) for seat, by in asked]
    job = MoveJob(table_id, table.version, requests, no_fallback=not kind.allows_weaker_computer)
    if (move := kind.computer_move(table)) is None:
        return job
    play_move(job, table.game.turn, move, Source.COMPUTER)
    return None


def play_move(job: MoveJob, seat: int, move: rummy.Move, by: Source, level: int = 0) -> None:
    try:
        moves.make_move(job.table_id, seat, move, job.version, by, level)
    except ActionError:
        with suppress(ActionError):  # it moved on while the computer thought, or is gone
            _release_and_deal(job.table_id)


def renew_leases(table_ids: list[int]) -> None:
    """For tables whose computer is still waiting for a worker."""
    leased = Table.objects.filter(pk__in=table_ids, leased_until__isnull=False)
    leased.update(leased_until=timezone.now() + LEASE)


def release(job: MoveJob) -> None:
    """No computer wanted to call, and it is a person's turn."""
    with transaction.atomic():
        unmoved = Table.objects.filter(pk=job.table_id, version=job.version)
        if table := unmoved.select_for_update().first():
            reminders.remind_of_turn(table)
            due_at = min(filter(None, [table.deadline, clocks.next_timeout(table)]), default=None)
            unmoved.update(due_at=due_at, leased_until=None)


def _bot_request(table: Table, seat: Seat) -> BotRequest:
    view = rummy.seat_view(table.game, seat.number)
    if (seed := kind_of(table).computer_seed(table)) is None:
        seed = secrets.randbits(31)
    return BotRequest(view, seat.computer or Level.MEDIUM, seed)


def _release_and_deal(table_id: int) -> None:
    with locked_table(table_id) as table:
        table.leased_until = None
        if table.calls_until and table.calls_until <= timezone.now():
            table.calls_until = None
        votes.resume_if_due(table)
        if clocks.may_deal(table) and table.status == Status.WAITING:
            table.keeps_chat = True
            create.fill_and_deal(table)
        elif clocks.may_deal(table):
            dealing.deal_round(table)
        elif clocks.is_deserted_rematch(table):
            results.end_game(table, Outcome.ABANDONED)


def _unleased() -> QuerySet[Table]:
    return Table.objects.filter(Q(leased_until=None) | Q(leased_until__lt=timezone.now()))
