"""Jobs that run at intervals, side by side, and on one process each time."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from accounts import leases, mail
from accounts.pacing import ServerStopping
from games.alerts import errors
from games.gatherings import services as gatherings
from games.models import Heartbeat
from games.push import outbox
from games.tables import presence

from . import cleanup, nightly, watch
from .heartbeat import DONE
from .programs import BackupFailed

logger = logging.getLogger(__name__)

NOTE_INTERVAL = timedelta(minutes=1)


class Job(NamedTuple):
    run: Callable[[], object]
    interval: timedelta
    delay: timedelta = timedelta(0)  # after the server has started
    has_work: Callable[[], bool] = lambda: False  # that cannot wait, and that it claims by itself
    allowance: timedelta = timedelta(minutes=10)  # past two intervals, before it counts as stopped


JOBS = {
    "mail": Job(mail.send_queued, timedelta(seconds=2)),
    "push": Job(outbox.send_due, timedelta(minutes=1), has_work=outbox.has_due),
    "gatherings": Job(gatherings.tell_of_starts, timedelta(seconds=20)),
    # Pages get some time to come back after a restart, before their players count as away.
    "presence": Job(presence.prune_dead_processes, timedelta(seconds=5), presence.PROCESS_TIMEOUT),
    "backup": Job(nightly.do_what_is_due, timedelta(minutes=10), allowance=timedelta(hours=2)),
    "watch": Job(watch.look, watch.INTERVAL, has_work=errors.has_unreported),
    "tidy": Job(cleanup.clean_up, cleanup.INTERVAL),
}


def due_jobs(uptime: float) -> list[str]:
    now, started = timezone.now(), dict(Heartbeat.objects.values_list("name", "at"))
    return [
        name
        for name, job in JOBS.items()
        if uptime >= job.delay.total_seconds()
        and (name not in started or started[name] <= now - job.interval or job.has_work())
    ]


def run(name: str) -> None:
    try:
        if _claim(name) or JOBS[name].has_work():
            JOBS[name].run()
            now = timezone.now()
            Heartbeat.objects.filter(name=name + DONE, at__lt=now - NOTE_INTERVAL).update(at=now)
    except ServerStopping:  # the next process carries on
        Heartbeat.objects.filter(name=name).update(at=timezone.now() - JOBS[name].interval)
    except BackupFailed:
        pass  # it is logged, and the admins are told
    except Exception:
        logger.exception("The periodic job “%s” failed", name)
        connection.close()


def stopped_jobs() -> list[str]:
    """Those that hang, keep failing or are never started."""
    now, done = timezone.now(), dict(Heartbeat.objects.values_list("name", "at"))
    return [
        name
        for name, job in JOBS.items()
        if now - done.get(name + DONE, now) > 2 * job.interval + job.allowance
    ]


def _claim(name: str) -> bool:
    """True for one process, once in each interval."""
    now = timezone.now()
    Heartbeat.objects.get_or_create(name=name + DONE, defaults={"at": now})
    due = Heartbeat.objects.filter(name=name, at__lte=now - JOBS[name].interval)
    if leases.claim(due, at=now):
        return True
    return Heartbeat.objects.get_or_create(name=name, defaults={"at": now})[1]
