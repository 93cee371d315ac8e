"""What the games do when `accounts` signals that a user or the site has changed."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Site, User

from .chat import services as chat
from .common import broadcast
from .leaderboards import awards, standings
from .tables import owners
from .tables.locking import refresh_pages


@receiver(signals.display_changed)
def rename_seats(user: User, **kwargs: Any) -> None:
    owners.rename_seats(user)
    chat.redraw_lines_of(user)
    standings.recount(user)


@receiver(signals.access_changed)
def apply_access_change(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        owners.leave_tables(user)
        owners.withdraw_claims(user)
    broadcast.access_changed(user.pk)


@receiver(signals.password_changed)
def close_other_browsers(user: User, **kwargs: Any) -> None:
    """Django ends the other sessions, but a socket notices only when it is told to check."""
    broadcast.access_changed(user.pk)


@receiver(signals.notifications_changed)
def push_notifications(user: User, **kwargs: Any) -> None:
    broadcast.notifications_changed(user.pk)


@receiver(signals.site_changed)
def push_banner(site: Site, **kwargs: Any) -> None:
    broadcast.send(broadcast.EVERYONE, "banner.changed", sv=site.banner_sv, en=site.banner_en)


@receiver(awards.voiding_changed)
def show_voiding(table_ids: list[int], **kwargs: Any) -> None:
    for table_id in table_ids:
        refresh_pages(table_id)
