from django.db import models

from .user import User


class Bond(models.TextChoices):
    FRIEND = "friend"
    MUTE = "mute"
    BLOCK = "block"


class Relation(models.Model):
    """How one player regards another. The other is told only of being added as a friend."""

    user = models.ForeignKey(User, models.CASCADE, related_name="relations", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="regarded")
    kind = models.CharField(max_length=8, choices=Bond)
    is_news = models.BooleanField(default=False)  # until the other has seen that

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "other", "kind"], name="one_relation")
        ]

    def __str__(self) -> str:
        return f"{self.user} {self.kind} {self.other}"
