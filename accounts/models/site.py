import secrets

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _


class Signup(models.TextChoices):
    OPEN = "open", _("Open")
    BY_CODE = "code", _("By beta code")
    CLOSED = "closed", _("Closed")


class MailFault(models.TextChoices):
    UNREACHABLE = "unreachable", _("The mail server in EMAIL_URL does not answer.")
    ENCRYPTION = (
        "encryption",
        _("No secure connection could be made. Check the certificate, and the port in EMAIL_URL."),
    )
    PASSWORD = "password", _("The mail server refuses the name or password in EMAIL_URL.")
    LETTERS = (
        "letters",
        _("The name or password in EMAIL_URL has a letter such as ö, which cannot be sent."),
    )
    SENDER = "sender", _("The sender in SPELBORDET_MAIL_FROM is not accepted.")
    RELAY = (
        "relay",
        _("The mail server does not pass on mail from this site. It may need a name and password."),
    )
    QUOTA = "quota", _("The mail server takes no more mail for now, as a limit has been reached.")
    OTHER = "other", _("The mail server did not take the mail.")


class Site(models.Model):
    """The beta's switches. There is one row."""

    signup = models.CharField(_("sign-up"), max_length=8, choices=Signup, default=Signup.OPEN)
    beta_code = models.CharField(_("beta code"), max_length=60, blank=True)
    guests = models.BooleanField(_("guests may play"), default=True)
    invited_guests = models.BooleanField(_("invited guests may always play"), default=True)
    banner_sv = models.CharField(_("banner in Swedish"), max_length=200, blank=True)
    banner_en = models.CharField(_("banner in English"), max_length=200, blank=True)
    mail_tried_at = models.DateTimeField(null=True, editable=False)
    mail_error = models.CharField(max_length=100, choices=MailFault, blank=True, editable=False)
    mail_reply = models.TextField(blank=True, editable=False)  # the mail server's own words
    # It tells this site's backups from another's, wherever they are restored.
    uid = models.CharField(max_length=64, default=secrets.token_hex, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return gettext("site settings").capitalize()

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.first() or cls(pk=1)

    def clean(self) -> None:
        if self.signup == Signup.BY_CODE and not self.beta_code.strip():
            raise ValidationError({"beta_code": gettext("Choose a beta code.")})

    @property
    def banner(self) -> str:
        own = self.banner_sv if get_language() == "sv" else self.banner_en
        return own or self.banner_sv or self.banner_en
