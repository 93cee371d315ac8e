from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from .club import Club, Member


class PastImport(models.Model):
    """Old games that an organiser brought in at one time, and can take back together."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    made_at = models.DateTimeField(default=timezone.now)
    added_members = models.ManyToManyField(Member, related_name="+")

    def __str__(self) -> str:
        return f"{self.club} {self.made_at:%Y-%m-%d}"


class PastName(models.Model):
    """Whom a name in old games stands for. With no member, it is left out."""

    past_import = models.ForeignKey(PastImport, models.CASCADE, related_name="names")
    key = models.CharField(max_length=150)  # by `accounts.names.key`
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="past_names")

    def __str__(self) -> str:
        return self.key


class Champion(models.Model):
    """A year's champion as an organiser has entered it, in place of the league's leader."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="champions", db_index=False)
    year = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=150)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="titles")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "year"], name="one_champion_a_year")]

    def __str__(self) -> str:
        return str(self.member or self.name or _("Former player"))
