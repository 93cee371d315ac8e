from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Award(models.Model):
    """What a finished game gave one person."""

    seat = models.OneToOneField("Seat", models.CASCADE, verbose_name=_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="awards", verbose_name=_("user")
    )
    won = models.BooleanField(_("won"))
    points = models.PositiveIntegerField(_("experience points"))
    voided = models.BooleanField(_("voided"), default=False)
    granted_at = models.DateTimeField(_("granted"), default=timezone.now)

    class Meta:
        verbose_name = _("award")
        verbose_name_plural = _("awards")

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"
