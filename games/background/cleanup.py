"""Closes and deletes what has grown old, in small steps. The privacy page has the same schedule."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import admin_history, personal_data
from accounts.addresses import unconfirmed_sign_ups
from accounts.models import Browser, PairingCode, Sanction, User
from accounts.pacing import paced
from games.clubs import upkeep as clubs
from games.evenings import upkeep as evenings
from games.leaderboards import standings
from games.models import (
    Award,
    Feedback,
    Member,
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
from games.models.table import UNFINISHED
from games.tables import results

logger = logging.getLogger(__name__)
M = TypeVar("M", bound=Model)

INTERVAL = timedelta(hours=1)
MONTH, YEAR = timedelta(days=30), timedelta(days=365)
TIME_TO_CONFIRM = timedelta(days=3)
MAX_ROWS = 2000  # of those that are done one by one; the rest wait for the next hour


def clean_up() -> None:
    now = timezone.now()
    for table in _one_by_one(_expired_tables(now)):
        try:
            results.close_table(table.pk, Outcome.EXPIRED)
        except Exception:
            logger.exception("Table %s could not be closed", table.pk)
    unconfirmed = unconfirmed_sign_ups().filter(date_joined__lt=now - TIME_TO_CONFIRM)
    for users in (_stale_guests(now), unconfirmed):
        for user in _one_by_one(users):
            personal_data.erase(user)
    evenings.clean_up(now)
    clubs.clean_up(now)
    for table in _one_by_one(_nobodys_tables(now)):
        table.delete()

    of_deleted_players = Sanction.objects.filter(user=None)
    of_deleted_players.filter(until__lt=now).exclude(address_hash="").update(address_hash="")
    present_periods = [period.key for period in standings.periods().values()]
    for rows in (
        of_deleted_players.filter(address_hash="", made_at__lt=now - YEAR),
        Message.objects.filter(sent_at__lt=now - MONTH),
        Report.objects.filter(handled=True, sent_at__lt=now - YEAR),
        Feedback.objects.filter(handled=True, sent_at__lt=now - YEAR),
        Study.objects.filter(created_at__lt=now - MONTH),
        Sheet.objects.filter(club=None, changed_at__lt=now - YEAR),
        Standing.objects.exclude(period__in=present_periods),
        Session.objects.filter(expire_date__lt=now),
        PairingCode.objects.filter(expires_at__lt=now - INTERVAL),
        Browser.objects.filter(session=None, user__is_guest=False, seen_at__lt=now - MONTH),
        Browser.objects.filter(session=None, seen_at__lt=now - YEAR),
    ):
        _delete_in_steps(rows)
    for model in (Message, Report, Feedback, Sanction):
        admin_history.forget_deleted(model)


def _one_by_one(rows: QuerySet[M]) -> Iterator[M]:
    """Each is looked up again, as a guest may have come back while the others were done."""
    for pk in paced(rows.values_list("pk", flat=True)[:MAX_ROWS]):
        yield from rows.filter(pk=pk)


def _delete_in_steps(rows: QuerySet[Any], size: int = 100) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for start in paced(range(0, len(ids), size)):
        rows.filter(pk__in=ids[start : start + size]).delete()


def _expired_tables(now: datetime) -> QuerySet[Table]:
    # The month does not count while a game waits for a suspended player.
    waits = Seat.objects.filter(
        table=OuterRef("pk"), state=SeatStatus.PLAYING, user__suspended_until__gt=now - MONTH
    )
    unfinished = Table.objects.filter(status__in=UNFINISHED)
    return unfinished.filter(~Exists(waits), moved_at__lt=now - MONTH)


def _nobodys_tables(now: datetime) -> QuerySet[Table]:
    """Finished games on no player's or club's list, which no moderator has yet to look at."""
    return Table.objects.filter(
        ~Exists(Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)),
        ~Exists(Report.objects.filter(table=OuterRef("pk"), handled=False)),
        ~Exists(Feedback.objects.filter(table=OuterRef("pk"), handled=False)),
        club_game=None,
        status=Status.FINISHED,
        finished_at__lt=now - MONTH,
    )


def _stale_guests(now: datetime) -> QuerySet[User]:
    has_points = Exists(Award.objects.filter(user=OuterRef("pk"), points__gt=0))
    is_stale = Q(last_seen__lt=now - YEAR) | Q(~has_points, last_seen__lt=now - MONTH)
    in_a_club = Exists(Member.objects.active().filter(user=OuterRef("pk")))
    return User.objects.filter(is_stale, ~in_a_club, is_guest=True)
