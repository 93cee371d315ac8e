from django.conf import settings
from django.db import models

from .seat import Level


class SavedRulesManager(models.Manager["SavedRules"]):
    def named(self) -> models.QuerySet["SavedRules"]:
        return self.exclude(name="").order_by("name")


class SavedRules(models.Model):
    """A family's rules under a name. Those with no name were last used with friends."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules", db_index=False
    )
    name = models.CharField(max_length=40, blank=True)
    rules = models.TextField()

    objects = SavedRulesManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_name_for_rules")]

    def __str__(self) -> str:
        return self.name


class ComputerSetup(models.Model):
    """A player's last new game against the computer."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="computer_setup"
    )
    rules = models.TextField()
    opponents = models.PositiveSmallIntegerField(default=1)
    level = models.PositiveSmallIntegerField(choices=Level, default=Level.MEDIUM)

    def __str__(self) -> str:
        return f"{self.opponents} × {self.level}"
