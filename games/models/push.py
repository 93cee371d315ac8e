"""Web push: where to send, what a player wants to hear of, and what has yet to leave."""

from datetime import time

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Subject(models.TextChoices):
    """What a player can turn off. Each kind of notice belongs to one."""

    TURN = "turn", _("It is my turn, or a game is over")
    CLOCK = "clock", _("My time is running out in a slow game")
    SEATED = "seated", _("My friends have sat down")
    INVITATION = "invitation", _("Someone invites me, or wants a rematch")
    CLUB = "club", _("Someone in my club wants to play")
    EVENING = "evening", _("My table at a tournament is ready")


class PushKey(models.Model):
    """The site's own key of RFC 8292. There is one row, and every subscription is tied to it."""

    private = models.TextField()
    public = models.TextField()

    def __str__(self) -> str:
        return self.public


class Subscription(models.Model):
    """Where a browser takes notices. It gets a player's only while it plays as that player."""

    browser = models.OneToOneField("accounts.Browser", models.CASCADE, related_name="subscription")
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class PushSettings(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    muted = models.JSONField(default=list)  # of `Subject`
    has_quiet_hours = models.BooleanField(default=True)
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(7))
    time_zone = models.CharField(max_length=64, blank=True)  # or else the site's

    def __str__(self) -> str:
        return f"push settings of {self.user_id}"


class Notice(models.Model):
    """Something to tell a player. Its words are written as it leaves, if it is still so."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16)  # see push/notices.py
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    answered = models.JSONField(default=list)  # the subscriptions that need no further try
    is_delivered = models.BooleanField(default=False)  # to any of them

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"
