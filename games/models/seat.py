from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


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
    def is_empty(self) -> bool:
        return not (self.user_id or self.level)
