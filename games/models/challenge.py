from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from .tokens import new_code


class Challenge(models.Model):
    """A round that someone has played against the computer, for others to play by a link."""

    code = models.CharField(max_length=32, unique=True, default=new_code)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenges")
    # Of one that is sent back. They find it in their list, without the link.
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="challenges")
    round = models.PositiveSmallIntegerField(default=1)  # of that table
    levels = models.JSONField()  # each seat's, and 0 for the player's
    record = models.TextField(blank=True)  # of the round alone; blank until it has been played
    lead = models.IntegerField(default=0)  # the sender's, over the mean of the opponents
    had_hints = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "round"], name="one_challenge_a_round")
        ]

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    @property
    def seat(self) -> int:
        return int(self.levels.index(0)) + 1


class ChallengeTry(models.Model):
    """One player's only try at a challenge."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="tries", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenge_tries"
    )
    table = models.OneToOneField("Table", models.CASCADE, related_name="challenge_try")
    is_over = models.BooleanField(default=False)
    lead = models.IntegerField(null=True)  # none if the round was left, which loses
    is_news = models.BooleanField(default=False)  # to the sender

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_try_each")]

    def __str__(self) -> str:
        return f"try {self.pk}"

    @property
    def outcome(self) -> int:
        """1 if it beat the sender's round, 0 for a tie, and -1 if it lost."""
        if self.lead is None:
            return -1
        return (self.lead > self.challenge.lead) - (self.lead < self.challenge.lead)
