from django.conf import settings
from django.db import models
from django.utils import timezone


class PuzzleAttempt(models.Model):
    """A player's first try at a puzzle. Later ones do not count."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.PositiveIntegerField()  # its number in the book
    kind = models.CharField(max_length=16)  # a PuzzleKind
    solved = models.BooleanField()
    solved_later = models.BooleanField(default=False)  # when going back to their misses
    # A puzzle rating is the sum of its changes, so a guest's can be merged into an account's.
    mu_change = models.FloatField()
    sigma_change = models.FloatField()
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_try_counts")]

    def __str__(self) -> str:
        return f"{self.user}: {self.puzzle}"
