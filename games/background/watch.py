"""Looks for trouble that the admins should hear of. The nightly backup reports its own."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Site
from games.alerts import errors
from games.alerts.services import report
from games.models import Alert, Trouble

from . import disk

INTERVAL = timedelta(minutes=1)
KEPT = timedelta(days=7)


def look() -> None:
    for cause, count in errors.take_unreported():
        report(Trouble.ERROR, cause, count)
    if disk.is_nearly_full():
        report(Trouble.DISK)
    site = Site.load()
    if site.mail_error and site.mail_tried_at:
        known = Alert.objects.filter(trouble=Trouble.MAIL, last_at__gte=site.mail_tried_at)
        if site.mail_tried_at > timezone.now() - KEPT and not known.exists():
            report(Trouble.MAIL)
    Alert.objects.filter(last_at__lt=timezone.now() - KEPT).delete()
