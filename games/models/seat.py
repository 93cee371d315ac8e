from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .tokens import new_code


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")


class Seat(models.Model):
    """A person's seat, a computer's (it has a level), or an empty one."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="seats",
        verbose_name=_("user"),
    )
    name = models.CharField(_("name"), max_length=150, blank=True)
    level = models.CharField(_("computer level"), max_length=8, choices=Level, blank=True)
    ready = models.BooleanField(default=False)
    randomness = models.CharField(max_length=64, blank=True)  # its part in the next shuffle
    took_hints = models.BooleanField(_("took hints"), default=False)
    is_guest = models.BooleanField(default=False)
    # The secret in the seat's "Continue elsewhere" link.
    key = models.CharField(max_length=32, default=new_code, db_index=True)
    connected = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)  # counts only while not connected
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    stand_in = models.BooleanField(_("a computer stands in"), default=False)
    has_left = models.BooleanField(default=False)
    forfeited_at = models.DateTimeField(null=True)  # when it left a rated game
    agrees = models.BooleanField(default=False)  # to the table's proposal
    claimant = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="claims"
    )
    mailed = models.BooleanField(default=False)  # about the turn that it is awaited for

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_person"),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.name}"

    @property
    def display_name(self) -> str:
        return self.name or str(_("Guest") if self.user_id else _("Former player"))

    @property
    def is_empty(self) -> bool:
        return not (self.user_id or self.level)

    @property
    def computer(self) -> str:
        """The level that plays this seat, if a computer does."""
        return self.level or (Level.MEDIUM.value if self.stand_in else "")
