"""A timestamp that is stored every second. A gap is an outage, which is added to every clock."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Mail
from games.models import (
    Alert,
    Clock,
    Connection,
    Daily,
    Heartbeat,
    NightlyBackup,
    Notice,
    Process,
    Review,
    Seat,
    Status,
    Table,
)
from games.models.table import UNFINISHED

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=3)
DONE = " done"  # after a periodic job's name: when it last ran to its end


@transaction.atomic
def beat(starting: bool = False) -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        name="beat", defaults={"at": timezone.now}
    )
    now = timezone.now()
    gap = now - heartbeat.at  # the lock makes one process, and one only, see it
    if gap < -OUTAGE:
        logger.warning("The system's clock was put back %.0f s", -gap.total_seconds())
        _bring_back_to(now)
    elif gap < timedelta(0):
        return
    elif gap > OUTAGE or starting:
        _add_outage(gap)
    if starting:  # the leases may be those of this process before a crash
        Table.objects.filter(due_at__isnull=False).update(leased_until=None)
    heartbeat.at = now
    heartbeat.save()


def is_site_running() -> bool:
    """Whether a process serves the site. One that was killed has a row, but no longer beats."""
    if Process._meta.db_table not in connection.introspection.table_names():
        return False
    beats = Process.objects.values_list("beat_at", flat=True)
    before, until = set(beats.all()), time.monotonic() + OUTAGE.total_seconds()
    while before and time.monotonic() < until:
        if set(beats.all()) - before:
            return True
        time.sleep(0.2)
    return False


def _add_outage(gap: timedelta) -> None:
    running = Table.objects.filter(status__in=[Status.PLAYING, Status.BETWEEN_ROUNDS])
    timed = running.filter(deadline__isnull=False)
    if shifted := timed.update(deadline=F("deadline") + gap, revision=F("revision") + 1):
        logger.info("Down for %.1f s: %d clocks were put back", gap.total_seconds(), shifted)
    Heartbeat.objects.filter(name__endswith=DONE).update(at=F("at") + gap)


def _bring_back_to(now: datetime) -> None:
    """What was stored before now lies in the future, and all that waits for it would stand still.

    Looking at a table too early does no harm. No player is left less time than they had.
    """
    unfinished = Table.objects.filter(status__in=UNFINISHED)
    for clock in filter(None, Clock.values):
        whole_turn = now + timedelta(seconds=clock)
        unfinished.filter(clock=clock, deadline__gt=whole_turn).update(deadline=whole_turn)
    times: list[tuple[QuerySet[Any], list[str]]] = [
        (unfinished, ["moved_at", "due_at", "leased_until", "calls_until"]),
        (Seat.objects.filter(table__in=unfinished), ["seen_at", "requested_at"]),
        (Connection.objects.all(), ["polled_at"]),
        (Process.objects.all(), ["beat_at"]),
        (Heartbeat.objects.all(), ["at"]),
        (NightlyBackup.objects.all(), ["made_at", "copy_tried_at"]),
        (Alert.objects.all(), ["last_at", "told_at"]),
        *((model.objects.all(), ["due_at"]) for model in (Mail, Notice, Review, Daily)),
    ]
    for rows, fields in times:
        for field in fields:
            rows.filter(**{f"{field}__gt": now}).update(**{field: now})
