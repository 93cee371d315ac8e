"""Reporting a player to the moderators."""

from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import limits, mail
from accounts.models import User
from games.chat.services import messages_at, transcript
from games.common.forms import clean_line
from games.models import Report, Table

MAX_NOTE_LENGTH = 2000

MAX_CHAT_LINES = 30


@transaction.atomic
def file_report(
    table_id: int | None, sender: User, accused_id: int, text: str, club_id: int | None = None
) -> None:
    """Report someone at a table, or with a `club_id` on that club's message board."""
    text = clean_line(text)[:MAX_NOTE_LENGTH]
    # The report will refer to the table, and a game's end locks that before its players.
    Table.objects.select_for_update(no_key=True).filter(pk=table_id or 0).first()
    User.objects.select_for_update(no_key=True).get(pk=sender.pk)  # against a double tap
    open_reports = Report.objects.filter(table=table_id, club=club_id, sender=sender, handled=False)
    if open_reports.filter(accused=accused_id, text=text).exists():
        return
    limits.REPORTS.hit(sender.pk)
    latest = messages_at(table_id, club_id).order_by("-pk")[:MAX_CHAT_LINES]
    filed = Report.objects.create(
        chat=transcript(reversed(latest)),
        table_id=table_id,
        club_id=club_id,
        sender=sender,
        accused_id=accused_id,
        text=text,
    )
    right = Permission.objects.get(content_type__app_label="games", codename="change_report")
    entitled = Q(is_superuser=True) | Q(groups__permissions=right) | Q(user_permissions=right)
    staff = User.objects.filter(entitled, is_staff=True, is_active=True).exclude(pk=accused_id)
    for moderator in staff.exclude(email="").distinct():
        if not moderator.is_barred:
            mail.queue(moderator.email, moderator.language, "social/report_mail.txt", report=filed)


def reports_for(moderator: User) -> QuerySet[Report]:
    """Return the reports that a moderator may see, which are those about others."""
    return Report.objects.exclude(accused=moderator)
