"""What the server does now and then, besides moving for computers and clocks."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import connection

from accounts import mail
from games.tables import presence

from . import backups, cleanup, heartbeat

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
            if heartbeat.claim_periodic_job(name, interval):
                job()
        except Exception:
            logger.exception("The chore “%s” failed", name)
            connection.close()
