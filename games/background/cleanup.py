"""Closes and deletes what has grown old. The privacy page states the same schedule."""

import logging
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import admin_history, personal_data
from accounts.models import Sanction, User
from games.leaderboards import standings
from games.models import (
    Award,
    Feedback,
    Message,
    Outcome,
    Report,
    Seat,
    Sheet,
    Standing,
    Status,
    Study,
    Table,
)
from games.models.seat import SeatStatus
from games.tables import results

logger = logging.getLogger(__name__)

INTERVAL = timedelta(hours=1)
MONTH, YEAR = timedelta(days=30), timedelta(days=365)
TIME_TO_CONFIRM = timedelta(days=3)
BATCH_SIZE = 2000


def clean_up() -> None:
    now = timezone.now()
    unfinished = Table.objects.filter(status__in=set(Status) - {Status.FINISHED})
    # The month does not count while a game waits for a suspended player.
    waits = Seat.objects.filter(
        table=OuterRef("pk"), state=SeatStatus.PLAYING, user__suspended_until__gt=now - MONTH
    )
    expired = unfinished.filter(~Exists(waits), moved_at__lt=now - MONTH).values_list(
        "pk", flat=True
    )
    for table_id in expired[:BATCH_SIZE]:
        try:
            results.close_table(table_id, Outcome.EXPIRED)
        except Exception:
            logger.exception("Table %s could not be closed", table_id)

    has_points = Exists(Award.objects.filter(user=OuterRef("pk"), points__gt=0))
    stale = Q(last_seen__lt=now - YEAR) | Q(~has_points, last_seen__lt=now - MONTH)
    for guest in User.objects.filter(stale, is_guest=True)[:BATCH_SIZE]:
        personal_data.erase(guest)
    for account in _unconfirmed_sign_ups().filter(date_joined__lt=now - TIME_TO_CONFIRM):
        personal_data.erase(account)

    of_deleted_players = Sanction.objects.filter(user=None)
    of_deleted_players.filter(until__lt=now).exclude(address_hash="").update(address_hash="")
    of_deleted_players.filter(address_hash="", made_at__lt=now - YEAR).delete()

    Message.objects.filter(sent_at__lt=now - MONTH).delete()
    for notes in (Report, Feedback):
        notes.objects.filter(handled=True, sent_at__lt=now - YEAR).delete()
    for model in (Message, Report, Feedback, Sanction):
        admin_history.forget_deleted(model)
    Study.objects.filter(created_at__lt=now - MONTH).delete()
    Sheet.objects.filter(changed_at__lt=now - YEAR).delete()
    Standing.objects.exclude(period__in=[key for key, _ in standings.periods().values()]).delete()
    SessionStore.clear_expired()


def _unconfirmed_sign_ups() -> QuerySet[User]:
    """An account from a time with no mail server is unconfirmed too, but it has signed in."""
    unused = User.objects.filter(last_login=None, is_staff=False, seats=None)
    return (
        unused.filter(emailaddress__verified=False).exclude(emailaddress__verified=True).distinct()
    )
