from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .club import Club, Member
from .tokens import new_code

WEEK = timedelta(weeks=1)
DURATION = timedelta(hours=3)  # in a calendar, and until the club's page shows the next one
NEWS_TIME = timedelta(minutes=30)  # in which its start is worth telling of


class Gathering(models.Model):
    """When a club plays next: once, or every week."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="gathering")
    starts_at = models.DateTimeField()  # the first time
    former_start = models.DateTimeField(null=True)  # which was moved or skipped
    time_zone = models.CharField(max_length=64)  # by whose clock it comes again
    is_weekly = models.BooleanField(default=False)
    is_tournament = models.BooleanField(default=False)
    is_called_off = models.BooleanField(default=False)
    text = models.CharField(max_length=140, blank=True)
    uid = models.CharField(max_length=32, default=new_code)  # by which a calendar knows it
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True)  # the next start to tell of

    def __str__(self) -> str:
        return f"{timezone.localtime(self.starts_at):%Y-%m-%d %H:%M} {self.text}"

    def get_absolute_url(self) -> str:
        """Return an address that leads members to the club. It is no invitation."""
        return reverse("gathering", args=[self.pk])

    @property
    def first(self) -> datetime:
        return self.starts_at.astimezone(ZoneInfo(self.time_zone))

    def start_after(self, moment: datetime) -> datetime | None:
        """Return the first start after a moment. It keeps its hour when the clocks change."""
        start = self.first
        while self.is_weekly and start <= moment:
            start += WEEK
        return start if start > moment else None

    @property
    def upcoming(self) -> datetime | None:
        """The start of the one that is going on, or else of the next."""
        return self.start_after(timezone.now() - DURATION)

    @property
    def day(self) -> date | None:
        return start.date() if (start := self.upcoming) else None

    @property
    def dropped_start(self) -> datetime | None:
        """The time that was moved or skipped, for as long as someone might still come to it."""
        former = self.former_start
        return former if former and former + DURATION > timezone.now() else None

    @property
    def has_begun(self) -> bool:
        return bool((start := self.upcoming) and start <= timezone.now())


class Attendance(models.TextChoices):
    YES = "yes", pgettext_lazy("attendance", "Coming")
    MAYBE = "maybe", _("Maybe")
    NO = "no", pgettext_lazy("attendance", "Not coming")


class GatheringAnswer(models.Model):
    """Whether a member is coming. It holds for one day, so each week is answered anew."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="answer")
    day = models.DateField()
    attendance = models.CharField(max_length=8, choices=Attendance)
    told_at = models.DateTimeField(null=True, db_index=True)  # of the start, until it is seen

    def __str__(self) -> str:
        return f"{self.member} {self.attendance}"
