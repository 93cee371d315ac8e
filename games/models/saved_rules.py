from django.conf import settings
from django.db import models


class SavedRules(models.Model):
    """A family's rules under a name. Those with no name are the last ones used."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules", db_index=False
    )
    name = models.CharField(max_length=40, blank=True)
    rules = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_name_for_rules")]

    def __str__(self) -> str:
        return self.name
