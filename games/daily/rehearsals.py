"""A browser in which a guest has seen today's deal gives nobody else a ranked try."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from accounts.other_guests import other_guests
from accounts.sessions import like_the_session_cookie
from games.common.forms import parse_int
from games.models import DailyEntry, Table

COOKIE = "deal_seen"


def remember_guest(response: HttpResponse, table: Table) -> None:
    """Note their table in a cookie, which outlasts both the session and the guest."""
    options = like_the_session_cookie() | {"max_age": timedelta(hours=25)}  # the longest day
    response.set_cookie(COOKIE, f"{timezone.localdate()}.{table.pk}", **options)


def guest_has_seen(request: HttpRequest) -> bool:
    today = timezone.localdate()
    return (
        request.COOKIES.get(COOKIE, "").startswith(today.isoformat())
        or DailyEntry.objects.filter(daily=today, user__in=other_guests(request)).exists()
    )


@receiver(user_logged_in)
def unrank_running_try(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Unrank a try that its player left in the middle, if a guest here has seen the cards since."""
    running = user.daily_entries.filter(daily=timezone.localdate(), score=None, ranked=True)
    # A guest who signs up has seen only their own table.
    running = running.exclude(
        table=parse_int(request.COOKIES.get(COOKIE, "").partition(".")[2]) or 0
    )
    if running.exists() and guest_has_seen(request):
        running.update(ranked=False)
