from django.conf import settings
from django.db import models


class InvitationKind(models.TextChoices):
    BY_NAME = "name"
    BY_MAIL = "mail"
    REMATCH = "rematch"  # it holds a seat for its recipient
    PLAY_ON = "play-on"  # back to a paused game


class Invitation(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations"
    )
    kind = models.CharField(max_length=8, choices=InvitationKind, default=InvitationKind.BY_NAME)
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "recipient"], name="one_invitation")
        ]

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"
