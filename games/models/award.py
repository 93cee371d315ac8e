from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .seat import Level


class Award(models.Model):
    """What a finished game gave one person."""

    seat = models.OneToOneField("Seat", models.CASCADE, verbose_name=_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="awards", verbose_name=_("user")
    )
    won = models.BooleanField(_("won"))
    points = models.PositiveIntegerField(_("experience points"))
    # The hardest computer level in a game with no other person, or else 0.
    against = models.PositiveSmallIntegerField(_("computer level"), choices=Level, default=0)
    on_win_lists = models.BooleanField(default=False)
    beaten = models.JSONField(default=list)  # user ids, and 0 for any guests
    rounds = models.PositiveSmallIntegerField(default=0)
    total = models.IntegerField(default=0)
    best_round = models.IntegerField(default=0)
    # A rating is the sum of its changes, so voiding an award takes its change back.
    mu_change = models.FloatField(null=True)
    sigma_change = models.FloatField(null=True)
    voided = models.BooleanField(_("voided"), default=False)
    granted_at = models.DateTimeField(_("granted"), default=timezone.now)

    class Meta:
        verbose_name = _("award")
        verbose_name_plural = _("awards")

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"


class Standing(models.Model):
    """One player's figure on one leaderboard, summed from their awards."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings")
    board = models.CharField(max_length=16)  # "experience", "rating" or a level's number
    period = models.CharField(max_length=16)
    value = models.IntegerField()
    shown = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "board", "period"], name="one_standing")
        ]
        indexes = [
            models.Index(
                fields=["board", "period", "-value", "user"],
                name="top",
                condition=models.Q(shown=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.board} {self.period}: {self.value}"


class Season(models.Model):
    name = models.CharField(_("name"), max_length=40)
    started_at = models.DateTimeField(_("started"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name
