from django.db import models
from django.utils import timezone

from .seat import Level


class ComputerResult(models.Model):
    """A game that counts for its player's rating against the computers."""

    seat = models.OneToOneField("Seat", models.CASCADE, primary_key=True, related_name="+")
    level = models.PositiveSmallIntegerField(choices=Level)
    won = models.BooleanField()
    # As the game's last screen shows it. The rating itself is worked out from the results.
    before = models.IntegerField()
    after = models.IntegerField()
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.seat_id} against {self.level}"
