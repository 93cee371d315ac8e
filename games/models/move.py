from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Source(models.TextChoices):
    PERSON = "person", _("person")
    COMPUTER = "computer", _("computer")
    CLOCK = "clock", _("clock")
    RECORD = "record", _("copied from a replay")


class MoveRow(models.Model):
    """One line of a table's log. Rows are only ever added."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField(_("number"))  # the version that it led to
    round = models.PositiveSmallIntegerField(_("round"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    text = models.CharField(_("move"), max_length=100)
    cancels = models.PositiveIntegerField(_("takes back"), null=True)  # an undo names a number
    by = models.CharField(_("made by"), max_length=8, choices=Source)
    made_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.seat} {self.text}"
