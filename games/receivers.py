"""What the games do when `accounts` signals that a user is merged, renamed, barred or erased."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Site, User
from games.models import Feedback, Report
from games.rummy.record import write_record

from .common import broadcast
from .leaderboards import standings
from .tables import history, owners, private_links


@receiver(signals.guest_merged)
def merge_guest_into_user(guest: User, user: User, **kwargs: Any) -> None:
    guest.awards.update(user=user)
    guest.messages.update(user=user)
    guest.saved_rules.exclude(name__in=user.saved_rules.values("name")).update(user=user)
    guest.reports.update(accused=user)
    guest.invitations.exclude(table__invitations__recipient=user).update(recipient=user)
    owners.transfer_seats(guest, user)
    standings.recount(user)


@receiver(signals.display_changed)
def rename_seats(user: User, **kwargs: Any) -> None:
    owners.rename_seats(user)
    standings.recount(user)


@receiver(signals.access_changed)
def apply_access_change(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        owners.leave_tables(user)
    broadcast.access_changed(user.pk)


@receiver(signals.password_changed)
def close_other_browsers(user: User, **kwargs: Any) -> None:
    """Django ends the other sessions, but a socket notices only when it is told to check."""
    private_links.renew(user)
    broadcast.access_changed(user.pk)


@receiver(signals.notifications_changed)
def push_notifications(user: User, **kwargs: Any) -> None:
    broadcast.notifications_changed(user.pk)


@receiver(signals.site_changed)
def push_banner(site: Site, **kwargs: Any) -> None:
    broadcast.send(broadcast.EVERYONE, "banner.changed", sv=site.banner_sv, en=site.banner_en)


@receiver(signals.erasing)
def erase_user_from_games(user: User, **kwargs: Any) -> None:
    owners.erase_from_seats(user)
    Feedback.objects.filter(sender=user).delete()


@receiver(signals.exporting)
def export_games(user: User, **kwargs: Any) -> dict[str, Any]:
    notes = ("text", "sent_at")
    return {
        "games": [
            {
                "seat": s.number,
                "created": s.table.created_at,
                "record": write_record(history.build_record(s.table)),
            }
            for s in user.seats.select_related("table").order_by("pk")
        ],
        "awards": list(
            user.awards.values("won", "points", "against", "mu_change", "voided", "granted_at")
        ),
        "deals_of_the_day": list(user.daily_entries.values("daily", "score")),
        "saved_rules": list(user.saved_rules.values("name", "rules")),
        "chat": list(user.messages.values("phrase", *notes)),
        "reports": list(Report.objects.filter(sender=user).values(*notes)),
        "feedback": list(Feedback.objects.filter(sender=user).values(*notes)),
    }
