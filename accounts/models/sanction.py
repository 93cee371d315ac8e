from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .user import User


class Measure(models.TextChoices):
    WARN = "warn", _("Warning")
    MUTE = "mute", _("Muted in the chat")
    RENAME = "rename", _("Renamed")
    SUSPEND = "suspend", _("Suspended")
    BAN = "ban", _("Banned")
    LIFT = "lift", _("Ban or suspension lifted")
    UNMUTE = "unmute", _("No longer muted")


class Sanction(models.Model):
    """The audit trail: what a moderator did to a player, and why. It outlives the account."""

    user = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="sanctions", verbose_name=_("user")
    )
    kind = models.CharField(_("action"), max_length=8, choices=Measure)
    reason = models.CharField(_("reason"), max_length=300)
    until = models.DateTimeField(_("until"), null=True)
    former_name = models.CharField(_("former name"), max_length=150, blank=True)
    by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("moderator")
    )
    made_at = models.DateTimeField(_("time"), default=timezone.now)
    seen = models.BooleanField(_("seen by the player"), default=False)
    # On the ban or suspension of a deleted account, for as long as it keeps the address out.
    address_hash = models.CharField(max_length=64, blank=True, editable=False, db_index=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason}"
