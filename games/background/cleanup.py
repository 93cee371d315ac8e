"""What is closed or forgotten with time. The privacy page states the same schedule."""

import logging
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts import personal_data
from accounts.models import User
from games.models import (
    Award,
    Feedback,
    Message,
    Outcome,
    Report,
    Sheet,
    Standing,
    Status,
    Study,
    Table,
)

from . import finish, standings
from .changes import changing

logger = logging.getLogger(__name__)

EVERY = timedelta(hours=1)
A_MONTH, A_YEAR = timedelta(days=30), timedelta(days=365)
AT_A_TIME = 2000


def tidy() -> None:
    now = timezone.now()
    unfinished = Table.objects.filter(status__in=set(Status) - {Status.FINISHED})
    for table_id in unfinished.filter(moved_at__lt=now - A_MONTH).values_list("pk", flat=True)[
        :AT_A_TIME
    ]:
        try:
            close(table_id, Outcome.EXPIRED)
        except Exception:
            logger.exception("Table %s could not be closed", table_id)

    for table_id in unfinished.filter(daily__lt=timezone.localdate()).values_list("pk", flat=True):
        close(table_id, Outcome.TOO_LATE)

    has_points = Exists(Award.objects.filter(user=OuterRef("pk"), points__gt=0))
    stale = Q(last_seen__lt=now - A_YEAR) | Q(~has_points, last_seen__lt=now - A_MONTH)
    for guest in User.objects.filter(stale, is_guest=True)[:AT_A_TIME]:
        personal_data.erase(guest)

    Message.objects.filter(sent_at__lt=now - A_MONTH).delete()
    for notes in (Report, Feedback):
        notes.objects.filter(handled=True, sent_at__lt=now - A_YEAR).delete()
    Study.objects.filter(created_at__lt=now - A_MONTH).delete()
    Sheet.objects.filter(changed_at__lt=now - A_YEAR).delete()
    Standing.objects.exclude(period__in=[key for key, _ in standings.periods().values()]).delete()
    SessionStore.clear_expired()


def close(table_id: int, outcome: Outcome) -> None:
    with changing(table_id) as table:
        finish.end_game(table, outcome)
