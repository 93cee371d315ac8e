"""The mail queue. A message is stored with the change that causes it, and sent afterwards."""

import logging
from collections.abc import Callable
from datetime import timedelta
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from . import leases
from .models import Mail, Site, User

logger = logging.getLogger(__name__)

MAX_TRIES = 12  # the waits double from ten seconds, to eleven hours in all
FIRST_WAIT = timedelta(seconds=10)
LEASE = timedelta(seconds=2 * settings.EMAIL_TIMEOUT)
BATCH_SIZE = 20
PERMANENT_CODES = 500  # and up

stop_signer = signing.Signer(salt="stop turn mail")


class Delivery(Enum):
    SENT = auto()  # a mail server took it
    FAILED = auto()  # for now
    REFUSED = auto()  # for good
    NO_SERVER = auto()  # it was only printed to the log


def queue(to: str, language: str, template: str, stop_link: str = "", **context: Any) -> None:
    """The template's first line is the subject."""
    with translation.override(language or settings.LANGUAGE_CODE):
        context |= {"base": settings.LINK_BASE, "stop_link": stop_link}
        subject, _, body = render_to_string(template, context).strip().partition("\n")
    headers = {}
    if stop_link:  # RFC 8058
        headers["List-Unsubscribe"] = f"<{stop_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    Mail.objects.create(to=to, subject=subject, body=body.strip() + "\n", headers=headers)


def stop_link_for(user: User) -> str:
    return f"{settings.LINK_BASE}{reverse('stop-mail', args=[stop_signer.sign(str(user.pk))])}"


def send_queued() -> None:
    for _ in range(BATCH_SIZE):
        now = timezone.now()
        due = Mail.objects.filter(due_at__lte=now).order_by("due_at", "pk")
        mail = leases.claim(due, tries=F("tries") + 1, due_at=now + LEASE)
        if mail is None:
            return
        message = EmailMessage(mail.subject, mail.body, to=[mail.to], headers=mail.headers)
        if deliver(message.send) is not Delivery.FAILED or mail.tries >= MAX_TRIES:
            mail.delete()
        else:
            retry_at = timezone.now() + FIRST_WAIT * 2 ** (mail.tries - 1)
            Mail.objects.filter(pk=mail.pk).update(due_at=retry_at)


def deliver(send: Callable[[], object]) -> Delivery:
    try:
        send()
    except (OSError, ValueError) as error:  # every SMTP error is an OSError
        _record_result(error)
        return Delivery.REFUSED if _is_permanent(error) else Delivery.FAILED
    _record_result(None)
    return Delivery.SENT if settings.SENDS_MAIL else Delivery.NO_SERVER


def _is_permanent(error: Exception) -> bool:
    """A refusal of our password, sender or certificate is not: an admin can mend that."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= PERMANENT_CODES for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= PERMANENT_CODES
    return not isinstance(error, OSError)  # the address or a header cannot be written


def _record_result(error: Exception | None) -> None:
    """For the admin's front page."""
    kind = type(error).__name__ if error else ""
    if error:
        logger.error("Mail could not be sent: %s", kind)
    Site.objects.update_or_create(
        pk=1, defaults={"mail_tried_at": timezone.now(), "mail_error": kind}
    )
