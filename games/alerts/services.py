"""Stores an alert, and tells the admins by mail and push."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import mail
from accounts.models import User
from games.models import Alert, Trouble
from games.push import notices, outbox

DAY = timedelta(days=1)
MOST_ERRORS_A_DAY = 10  # causes that are told of. The front page has the rest


def admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True, banned=False)


@transaction.atomic
def report(trouble: Trouble, detail: str = "", count: int = 1) -> None:
    """Note a trouble. The admins are told, unless they have heard of this cause in the last day."""
    now = timezone.now()
    alert, _ = Alert.objects.select_for_update().get_or_create(trouble=trouble, detail=detail[:200])
    alert.count, alert.last_at = alert.count + count, now
    told_today = Alert.objects.filter(trouble=trouble, told_at__gt=now - DAY)
    is_news = not told_today.filter(pk=alert.pk).exists()
    if is_news and told_today.count() < MOST_ERRORS_A_DAY and _tell_admins(alert):
        alert.told_at = now
    alert.save()


def _tell_admins(alert: Alert) -> bool:
    """False if the site has no admin yet."""
    everyone = list(admins())
    for admin in everyone:
        if settings.SENDS_MAIL and admin.email:
            mail.queue(admin.email, admin.language, "alerts/mail.txt", alert=alert)
    outbox.tell(notices.ALERT, [admin.pk for admin in everyone])
    return bool(everyone)
