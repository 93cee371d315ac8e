from django.db import models
from django.urls import reverse
from django.utils import timezone

from .tokens import new_code


class Study(models.Model):
    """A record that someone has pasted or uploaded."""

    code = models.CharField(max_length=32, unique=True, default=new_code)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.code])


class Review(models.Model):
    """The coach's verdicts on one seat of a table or a study, stored as they come."""

    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="reviews")
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="reviews")
    seat = models.PositiveSmallIntegerField()
    wanted = models.PositiveIntegerField()  # the number of decisions
    verdicts = models.JSONField(default=list)
    loss = models.FloatField(null=True)  # the points lost a decision, once it is done
    habits = models.JSONField(default=dict)  # each habit's tally, once it is done
    due_at = models.DateTimeField(null=True, db_index=True)  # none when done; later while leased
    tries = models.PositiveSmallIntegerField(default=0)  # since the last progress

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_review_of_a_table"),
            models.UniqueConstraint(fields=["study", "seat"], name="one_review_of_a_study"),
        ]

    def __str__(self) -> str:
        return f"{len(self.verdicts)} of {self.wanted}"

    @property
    def is_done(self) -> bool:
        return not self.due_at and len(self.verdicts) >= self.wanted
