from django.db import models
from django.utils import timezone


class GameLuck(models.Model):
    """The luck in a finished game, which a worker measures. Each `Placing` has its seat's sum."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="luck")
    rounds = models.JSONField(default=list)  # each seat's, in points of lead
    best_card = models.JSONField(null=True)  # its round, and the fields of a `DrawLuck`
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # none when done
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"luck at {self.table_id}"
