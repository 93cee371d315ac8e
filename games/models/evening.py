from django.db import models
from django.urls import reverse
from django.utils import timezone

from .club import Club, Member


class Evening(models.Model):
    """A club's tournament. In each of its rounds, every table plays the same number of deals."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    name = models.CharField(max_length=60)
    rounds = models.PositiveSmallIntegerField(default=3)
    deals = models.PositiveSmallIntegerField(default=3)
    clock = models.PositiveIntegerField(default=60)
    real_cards = models.BooleanField(default=False)  # at every table
    round = models.PositiveSmallIntegerField(default=0)  # the last one seated; 0 is check-in
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(finished_at=None), name="one_running_evening"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evening", args=[self.club.code, self.pk])

    @property
    def has_rounds_left(self) -> bool:
        return not self.finished_at and self.round < self.rounds


class Entrant(models.Model):
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="entrants", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="entrants")
    has_dropped_out = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["evening", "member"], name="one_entrant")]

    def __str__(self) -> str:
        return str(self.member)
