from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Nicely done!"),
    "oops": _("Oops!"),
    "wait": _("Back in a moment."),
    "thanks": _("Thanks for the game!"),
}
MAX_MESSAGE_LENGTH = 300


class Message(models.Model):
    """A line in a table's chat, or a member's on their club's message board."""

    table = models.ForeignKey(
        "Table", models.CASCADE, null=True, related_name="messages", verbose_name=_("table")
    )
    member = models.ForeignKey(
        "Member", models.CASCADE, null=True, related_name="messages", verbose_name=_("member")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="messages", verbose_name=_("user")
    )
    text = models.CharField(_("text"), max_length=MAX_MESSAGE_LENGTH, blank=True)
    phrase = models.CharField(max_length=8, blank=True)  # everyone reads it in their own language
    hidden = models.BooleanField(_("hidden"), default=False)
    sent_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(table=None) ^ models.Q(member=None),
                name="at_a_table_or_in_a_club",
            )
        ]

    def __str__(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))
