import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rummy.shuffle import Proof

from .tokens import new_seed


def new_bot_seed() -> int:
    return secrets.randbits(31)


class Daily(models.Model):
    """The deal of one day, in Swedish time."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, default=new_seed)
    bot_seed = models.PositiveIntegerField(default=new_bot_seed)  # everyone meets the same expert
    computer_scores = models.JSONField(default=dict)  # with the player's cards, by level
    due_at = models.DateTimeField(null=True, default=timezone.now)  # for working the next one out

    def __str__(self) -> str:
        return str(self.day)

    @property
    def proof(self) -> Proof:
        return Proof.of(self.seed, ("", ""))


class DailyEntry(models.Model):
    daily = models.ForeignKey(
        Daily, models.CASCADE, related_name="entries", db_index=False, verbose_name=_("day")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="daily_entries",
        verbose_name=_("user"),
    )
    table = models.OneToOneField(
        "Table", models.CASCADE, related_name="daily_entry", verbose_name=_("table")
    )
    score = models.IntegerField(_("score"), null=True)
    # Not if the cards could have been known: seen by another guest there, or finished late.
    ranked = models.BooleanField(_("ranked"), default=True)
    voided = models.BooleanField(_("voided"), default=False)

    class Meta:
        verbose_name = _("result of the deal of the day")
        verbose_name_plural = _("results of the deal of the day")
        constraints = [models.UniqueConstraint(fields=["daily", "user"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.daily_id} {self.user}"
