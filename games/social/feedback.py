"""Writing to the moderators."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits
from accounts.guests import get_player, visitor_key
from accounts.models import User
from games.models import Feedback, Table

REPEAT_PERIOD = timedelta(days=1)


@transaction.atomic
def send_feedback(request: HttpRequest, table: Table | None, text: str) -> None:
    """The same words again, as from a double tap or Back, are not stored twice."""
    if table:  # a game's end locks it before its players
        table = Table.objects.select_for_update(no_key=True).filter(pk=table.pk).first()
    if sender := get_player(request):
        User.objects.select_for_update(no_key=True).filter(pk=sender.pk).first()
    recent = Feedback.objects.filter(sent_at__gt=timezone.now() - REPEAT_PERIOD)
    if not recent.filter(sender=sender, table=table, text=text).exists():
        limits.REPORTS.hit(visitor_key(request))
        Feedback.objects.create(sender=sender, table=table, text=text)
