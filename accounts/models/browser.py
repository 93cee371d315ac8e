from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from .user import User


class Browser(models.Model):
    """A browser in which a player plays, or has played. Those who share one have a row each."""

    key = models.CharField(max_length=64)  # the secret in the browser's cookie
    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    # None while the browser is someone else's, or nobody's.
    session = models.OneToOneField(Session, models.SET_NULL, null=True, related_name="+")
    user_agent = models.CharField(max_length=300, blank=True)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "user"], name="one_row_a_browser")]

    def __str__(self) -> str:
        import ua_parser  # only here, as its patterns take memory

        parsed = ua_parser.parse(self.user_agent)
        names = (part.family for part in (parsed.user_agent, parsed.os) if part)
        return " · ".join(names) or _("Unknown browser")


class PairingCode(models.Model):
    """Lets one more browser be the guest who asked for it."""

    browser = models.OneToOneField(Browser, models.CASCADE, related_name="+")  # that shows it
    code = models.CharField(max_length=16, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"
