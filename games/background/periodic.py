"""Jobs that run at intervals, on one process each time."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts import leases, mail
from games.models import Heartbeat
from games.tables import presence

from . import backups, cleanup

logger = logging.getLogger(__name__)

JOBS: dict[str, tuple[Callable[[], object], timedelta]] = {
    "mail": (mail.send_queued, timedelta(seconds=2)),
    "presence": (presence.prune_dead_processes, timedelta(seconds=5)),
    "backup": (backups.nightly, timedelta(minutes=10)),
    "tidy": (cleanup.clean_up, cleanup.INTERVAL),
}


def run_due_jobs() -> None:
    for name, (job, interval) in JOBS.items():
        try:
            if _claim(name, interval):
                job()
        except Exception:
            logger.exception("The periodic job “%s” failed", name)
            connection.close()


def _claim(name: str, interval: timedelta) -> bool:
    """True for one process, once in each interval."""
    now = timezone.now()
    _, is_new = Heartbeat.objects.get_or_create(name=name, defaults={"at": now})
    due = Heartbeat.objects.filter(name=name, at__lte=now - interval)
    return is_new or leases.claim(due, at=now) is not None
