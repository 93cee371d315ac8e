from django.db import models
from django.utils.translation import gettext_lazy as _


class PlacingReason(models.TextChoices):
    """In the order in which they are placed."""

    PLAYED_OUT = "played", _("played out")
    STAND_IN = "stand-in", _("mostly played by the computer")
    RESIGNED = "resigned", _("resigned")


class Placing(models.Model):
    """One seat's part of a game's result. What a person earned by it is their `Award`."""

    seat = models.OneToOneField("Seat", models.CASCADE, primary_key=True, related_name="placing")
    place = models.PositiveSmallIntegerField(_("place"))
    total = models.IntegerField(_("total"))
    reason = models.CharField(_("reason"), max_length=8, choices=PlacingReason)
    luck = models.IntegerField(null=True)  # in points of lead, once it has been measured
    place_without_luck = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.place}: {self.total}"
