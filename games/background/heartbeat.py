"""A timestamp that is stored every second. A gap is an outage, which is added to every clock."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Heartbeat, Status, Table

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=3)


@transaction.atomic
def beat(starting: bool = False) -> None:
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        name="beat", defaults={"at": now}
    )
    gap = now - heartbeat.at  # the lock makes one process, and one only, see it
    if gap <= timedelta(0):
        return
    if gap > OUTAGE or starting:
        running = Table.objects.filter(status__in=[Status.PLAYING, Status.BETWEEN_ROUNDS])
        timed = running.filter(deadline__isnull=False)
        shifted = timed.update(deadline=F("deadline") + gap, revision=F("revision") + 1)
        if shifted:
            logger.info("Down for %.1f s: %d clocks were put back", gap.total_seconds(), shifted)
    if starting:  # the leases may be those of this process before a crash
        Table.objects.filter(due_at__isnull=False).update(leased_until=None)
    heartbeat.at = now
    heartbeat.save()
