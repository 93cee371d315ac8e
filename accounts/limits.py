"""Rate limits, set above what a family or a school class behind one address needs.

Those on signing up and in are allauth's, in the settings. docs/settings.md states them all.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MINUTE, HOUR, DAY = 60, 3600, 86400

_counting = Lock()


class RateLimited(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class Limit(NamedTuple):
    name: str
    maximum: int
    seconds: int
    message: StrOrPromise

    def hit(self, key: object) -> None:
        """Count one more for `key`, or raise RateLimited. The period starts with the first."""
        cache_key = f"limit:{self.name}:{key}"
        with _one_at_a_time(cache_key):
            now = time.time()
            spent, until = cache.get(cache_key) or (0, now + self.seconds)
            left = max(1, round(until - now))
            if spent >= self.maximum:
                raise RateLimited(str(self.message), left)
            cache.set(cache_key, (spent + 1, until), left)


@contextmanager
def _one_at_a_time(cache_key: str) -> Iterator[None]:
    """Lock a count. The database cache's own `incr` is a read and a write with no lock."""
    if not settings.REDIS_URL:  # the cache is in this process
        with _counting:
            yield
        return
    with transaction.atomic():  # on SQLite this is a lock in itself
        if connection.vendor == "postgresql":
            lock = "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))"
            connection.cursor().execute(lock, [cache_key])
        yield


def client_ip(request: HttpRequest) -> str:
    return str(get_adapter().get_client_ip(request))


GUESTS = Limit(
    "guests",
    300,
    10 * MINUTE,
    _("Too many new guests have come from your network. Try again in a few minutes."),
)
TABLES = Limit(
    "tables",
    60,
    10 * MINUTE,
    _("You have created many tables in a short time. Try again in a few minutes."),
)
INVITATIONS = Limit(
    "invitations", 60, HOUR, _("You have sent many invitations. Try again in an hour.")
)
MAIL = Limit(
    "mail", 40, DAY, _("You have sent many invitations by email today. Send the link instead.")
)
CHAT = Limit("chat", 20, MINUTE, _("You are sending messages very fast. Wait a minute."))
REPORTS = Limit("reports", 20, HOUR, _("We have had many messages from you. Try again in an hour."))
SHEETS = Limit(
    "sheets",
    120,
    HOUR,
    _("Many score sheets have been started from your network. Try again in an hour."),
)
CLUBS = Limit("clubs", 10, HOUR, _("You have started many clubs. Try again in an hour."))
CLUB_ACTIONS = Limit(
    "club-actions",
    300,
    10 * MINUTE,
    _("You have done a lot in your clubs in a short time. Try again in a few minutes."),
)
CLUB_EXPORTS = Limit(
    "club-exports", 30, HOUR, _("You have downloaded the results many times. Try again in an hour.")
)
PAST_READINGS = Limit(
    "past-readings", 120, HOUR, _("You have sent many old games. Try again in an hour.")
)
REVIEWS = Limit("reviews", 60, HOUR, _("The coach needs a rest. Try again in an hour."))
STUDIES = Limit("studies", 300, HOUR, _("You have sent many records. Try again in an hour."))
PAIRING = Limit(
    "pairing",
    120,
    10 * MINUTE,
    _("Many codes have been tried from your network. Try again in a few minutes."),
)
TRIAL_MAILS = Limit("trial-mails", 20, HOUR, _("You have sent many tests. Try again in an hour."))
TRIAL_NOTICES = Limit(
    "trial-notices", 20, HOUR, _("You have asked for many notices. Try again in an hour.")
)
