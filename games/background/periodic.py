"""What the server does now and then, besides moving for computers and clocks."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import connection

from accounts import mail
from games import backups

from . import heartbeat, housekeeping, presence

logger = logging.getLogger(__name__)

CHORES: dict[str, tuple[Callable[[], object], timedelta]] = {
    "mail": (mail.send_queued, timedelta(seconds=2)),
    "presence": (presence.bury_the_dead, timedelta(seconds=5)),
    "backup": (backups.nightly, timedelta(minutes=10)),
    "tidy": (housekeeping.tidy, housekeeping.EVERY),
}


def run() -> None:
    for name, (chore, every) in CHORES.items():
        try:
            if heartbeat.is_my_turn_to(name, every):
                chore()
        except Exception:
            logger.exception("The chore “%s” failed", name)
            connection.close()
