from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """A message that has yet to leave. It waits here while the mail server is down."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    headers = models.JSONField(default=dict)
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
