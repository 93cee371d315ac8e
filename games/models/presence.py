"""State that the server's processes share while they run."""

from django.conf import settings
from django.db import models


class Heartbeat(models.Model):
    """When something was last done by any process: "beat", a periodic job or a backup."""

    name = models.CharField(max_length=16, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Process(models.Model):
    name = models.CharField(max_length=32, primary_key=True)
    beat_at = models.DateTimeField()
    key_digest = models.CharField(max_length=64)  # they must share one secret key

    def __str__(self) -> str:
        return self.name


class Connection(models.Model):
    """A player's open socket, or their page that polls because it has none."""

    process = models.CharField(max_length=32)  # that holds the socket
    polled_at = models.DateTimeField(null=True)
    is_hidden = models.BooleanField(default=False)  # its page lies in the background
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="connections")
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="connections")

    def __str__(self) -> str:
        return f"{self.user_id} on {self.process}"


class RestoredKey(models.Model):
    """A restored backup's secret key, for the moment until it is in the data folder."""

    key = models.TextField()

    def __str__(self) -> str:
        return "restored key"
