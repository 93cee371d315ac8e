"""The queue of notices. One is stored at once, and a periodic job sends it."""

import logging
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone, translation

from accounts import leases
from games.models import Notice, PushSettings, Subscription, Table
from games.sockets.notifications import waiting_tables

from . import notices
from .endpoints import service_of
from .keys import authorization_for
from .notices import KINDS, NoticeKind
from .quiet_hours import quiet_spell_at
from .sending import Push, Receipt, send

logger = logging.getLogger(__name__)

not_pushed = Signal()  # kind, table, user_id: no browser has taken it, so it may be told otherwise

WARNING_TIME = timedelta(hours=3)  # before a slow game's clock runs out
EVENING_MARGIN = timedelta(minutes=30)  # before the quiet hours, for a warning that falls in them
FIRST_WAIT, MAX_TRIES = timedelta(seconds=10), 6  # the waits double, so the last is 5 minutes on
LEASE = timedelta(minutes=5)
BATCH_SIZE, AT_A_TIME, MAX_BROWSERS = 32, 8, 10


def subscriptions_in_use() -> QuerySet[Subscription]:
    return Subscription.objects.exclude(browser__session=None)


def wishes_of(user_id: int) -> PushSettings:
    return PushSettings.objects.filter(user=user_id).first() or PushSettings(user_id=user_id)


def tell(kind: NoticeKind, user_ids: Iterable[int | None], table: Table | None = None) -> None:
    """Queue a notice for each of these users who takes it, in the place of an earlier one."""
    wanted = {user_id for user_id in user_ids if user_id}
    subscribed = subscriptions_in_use().filter(browser__user__in=wanted)
    reached = set(subscribed.values_list("browser__user", flat=True))
    for wishes in PushSettings.objects.filter(user__in=reached):
        if kind.subject in wishes.muted:
            reached.remove(wishes.user_id)
    if reached:
        # The delay is for a page that loads again, which nobody waits for in a slow game.
        due_at = timezone.now() + (timedelta(0) if table and table.is_slow else kind.delay)
        with transaction.atomic():
            _replaced_by(kind, table).filter(user__in=reached).delete()
            Notice.objects.bulk_create(
                Notice(user_id=user_id, kind=kind.name, table=table, due_at=due_at)
                for user_id in reached
            )
    for user_id in wanted - reached:
        not_pushed.send_robust(Notice, kind=kind, table=table, user_id=user_id)


def _replaced_by(kind: NoticeKind, table: Table | None) -> QuerySet[Notice]:
    """A table's notices replace each other, but for the warning that is to come later."""
    if kind is notices.CLOCK or table is None:
        return Notice.objects.filter(table=table, kind=kind.name)
    return Notice.objects.filter(table=table).exclude(kind=notices.CLOCK.name)


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def has_due() -> bool:
    return _due().exists()


def send_due() -> None:
    """Send a batch side by side, so that a service which hangs holds up no other."""
    batch: list[tuple[Notice, list[Push]]] = []
    for _ in range(BATCH_SIZE):
        if (notice := leases.claim(_due(), due_at=timezone.now() + LEASE)) is None:
            break
        try:
            if (pushes := _prepare(notice)) is not None:
                batch.append((notice, pushes))
        except Exception:  # it is tried again after its lease, and must not hold up the others
            logger.exception("A notice could not be prepared")
    ready = [push for _, pushes in batch for push in pushes if not _pause_left(push)]
    with ThreadPoolExecutor(AT_A_TIME) as threads:
        answers = list(threads.map(send, ready))
    receipts = {}
    for push, (receipt, pause) in zip(ready, answers, strict=True):
        receipts[id(push)] = receipt
        if pause:
            cache.set(_pause_key(push), time.time() + pause, pause)
    for notice, pushes in batch:
        _settle(notice, [(push, receipts.get(id(push), Receipt.LATER)) for push in pushes])


def _pause_key(push: Push) -> str:
    """A pause is for one subscription, as services count so. Or one could silence all others."""
    return f"push-pause:{push.subscription.pk}"


def _pause_left(push: Push) -> float:
    return max(0, float(cache.get(_pause_key(push), 0)) - time.time())


def _prepare(notice: Notice) -> list[Push] | None:
    """Return a push for each of the player's browsers, or None if the notice is put off or gone."""
    kind, user, table, now = KINDS[notice.kind], notice.user, notice.table, timezone.now()
    wishes, rows = wishes_of(user.pk), Notice.objects.filter(pk=notice.pk)
    expires_at = notice.made_at + kind.lifetime
    if kind in (notices.TURN, notices.CLOCK) and table and table.deadline:
        expires_at = min(expires_at, table.deadline)
    send_at = _when_to_send(kind, table, wishes, now)
    with translation.override(user.language or settings.LANGUAGE_CODE):
        wording = kind.write(user, table) if send_at < expires_at else None
    if wording is None or user.is_barred:
        rows.delete()
        return None
    if send_at > now:
        rows.update(due_at=send_at)
        return None
    url = wording.url or reverse("notice-table", args=[notice.table_id])
    # The worker finds the page that is already open by this hash of its address.
    topic = sha256((table.get_absolute_url() if table else url).encode()).hexdigest()[:32]
    content = wording._asdict() | {"url": url, "tag": topic, "waiting": len(waiting_tables(user))}
    seconds_left = round((expires_at - now).total_seconds())
    own = subscriptions_in_use().filter(browser__user=user).order_by("-browser__seen_at")
    return [
        Push(subscription, service, authorization_for(service), content, topic, seconds_left)
        for subscription in own[:MAX_BROWSERS]
        if subscription.pk not in notice.answered and kind.subject not in wishes.muted
        if (service := service_of(subscription.endpoint, settings.PUSH_HOSTS))
    ]


def _when_to_send(
    kind: NoticeKind, table: Table | None, wishes: PushSettings, now: datetime
) -> datetime:
    """Return the first moment outside the quiet hours. A warning comes before them instead."""
    moment = now
    if kind is notices.CLOCK and table and table.deadline:
        usual = table.deadline - WARNING_TIME
        night = quiet_spell_at(usual, wishes)
        moment = max(moment, night.start - EVENING_MARGIN if night else usual)
    quiet = None if kind.at_any_hour else quiet_spell_at(moment, wishes)
    return quiet.end if quiet else moment


def _settle(notice: Notice, answers: list[tuple[Push, Receipt]]) -> None:
    """Store what the services said, and try again later where one has asked for that."""
    for push, receipt in answers:
        if receipt is Receipt.GONE:
            Subscription.objects.filter(endpoint=push.subscription.endpoint).delete()
        if receipt is not Receipt.LATER:
            notice.answered.append(push.subscription.pk)
        notice.is_delivered |= receipt is Receipt.TAKEN
    pauses = [_pause_left(push) for push, receipt in answers if receipt is Receipt.LATER]
    rows = Notice.objects.filter(pk=notice.pk)
    if pauses and notice.tries + 1 < MAX_TRIES:
        wait = timedelta(seconds=min(pauses)) or FIRST_WAIT * 2**notice.tries
        state = {"answered": notice.answered, "is_delivered": notice.is_delivered}
        rows.update(due_at=timezone.now() + wait, tries=notice.tries + 1, **state)
        return
    with transaction.atomic():
        if rows.delete()[0] and not notice.is_delivered:
            details = {"kind": KINDS[notice.kind], "table": notice.table, "user_id": notice.user_id}
            not_pushed.send_robust(Notice, **details)
