from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import rummy
from games.rummy import scoring

from .tokens import new_code


class Sheet(models.Model):
    """The score of a game with real cards."""

    code = models.CharField(max_length=32, unique=True, default=new_code)
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sheets"
    )
    names = models.JSONField()
    rules_text = models.TextField()
    rounds = models.JSONField(default=list)  # each round's score for each name
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.code])

    @property
    def rules(self) -> rummy.Rules:
        return rummy.parse_rules(self.rules_text)

    @cached_property
    def running_totals(self) -> list[list[int]]:
        return [
            [*map(sum, zip(*self.rounds[:n], strict=True))] for n in range(1, len(self.rounds) + 1)
        ]

    @property
    def winner(self) -> str | None:
        """Whoever won first. A correction can put that before the last round written down."""
        seats = (scoring.winner(self.rules.target, totals) for totals in self.running_totals)
        return next((self.names[seat - 1] for seat in seats if seat), None)

    def dealer(self, number: int) -> str:
        return str(self.names[(number - 1) % len(self.names)])
