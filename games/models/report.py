from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Note(models.Model):
    """Something that a player has sent to the moderators."""

    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("sender"),
    )
    table = models.ForeignKey(
        "games.Table", models.SET_NULL, null=True, related_name="+", verbose_name=_("table")
    )
    text = models.TextField(_("text"), blank=True)
    handled = models.BooleanField(_("handled"), default=False, db_index=True)
    sent_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text[:60] or f"#{self.pk}"


class Report(Note):
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="reports",
        verbose_name=_("reported player"),
    )
    club = models.ForeignKey(
        "Club", models.SET_NULL, null=True, related_name="+", verbose_name=_("club")
    )  # for a report about its message board
    # A copy, or the accused could do away with the evidence by deleting their account.
    chat = models.TextField(blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")


class Feedback(Note):
    is_appeal = models.BooleanField(_("appeal"), default=False)  # sent while suspended or banned
    answer = models.TextField(_("answer"), max_length=1000, blank=True)
    answered_at = models.DateTimeField(_("answered"), null=True)
    answer_seen = models.BooleanField(_("seen by the player"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("feedback")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.sender:
            self.is_appeal = self.sender.is_barred
        super().save(*args, **kwargs)
