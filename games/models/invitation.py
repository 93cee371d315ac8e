from django.conf import settings
from django.db import models


class Invitation(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "recipient"], name="one_invitation")
        ]

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"
