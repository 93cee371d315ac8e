"""The mail queue. A message is stored with the change that causes it, and sent afterwards."""

import logging
from collections.abc import Callable
from datetime import timedelta
from enum import Enum, auto
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from . import leases, mail_faults
from .models import Mail, Site, User

logger = logging.getLogger(__name__)

# The waits double from ten seconds to an hour, and the last try comes after a week.
FIRST_WAIT, LONGEST_WAIT, MAX_TRIES = timedelta(seconds=10), timedelta(hours=1), 178
LEASE = timedelta(seconds=2 * settings.EMAIL_TIMEOUT)
BATCH_SIZE = 20

stop_signer = signing.Signer(salt="stop turn mail")


class Delivery(Enum):
    SENT = auto()  # a mail server took it
    FAILED = auto()  # by a fault that an admin can mend, or that will pass
    REFUSED = auto()  # as there is no such recipient
    NO_SERVER = auto()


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
        if deliver(message.send) is not Delivery.FAILED:
            mail.delete()
        elif mail.tries >= MAX_TRIES:
            logger.error("A mail was given up after a week in the queue")
            mail.delete()
        else:
            wait = min(FIRST_WAIT * 2 ** min(mail.tries - 1, 10), LONGEST_WAIT)
            Mail.objects.filter(pk=mail.pk).update(due_at=timezone.now() + wait)


def deliver(send: Callable[[], object]) -> Delivery:
    try:
        send()
    except (OSError, ValueError) as error:  # every SMTP error is an OSError
        fault, reply = mail_faults.diagnose(error)
        if fault is None:
            logger.warning("The mail server knows no such recipient: %s", reply)
            return Delivery.REFUSED
        with translation.override("en"):
            logger.error("Mail could not be sent. %s %s", str(fault.label), reply)
        _record_result(fault, reply)
        return Delivery.FAILED
    _record_result()
    return Delivery.SENT if settings.SENDS_MAIL else Delivery.NO_SERVER


def _record_result(fault: str = "", reply: str = "") -> None:
    """Store how it went, for the admin's front page."""
    result = {"mail_tried_at": timezone.now(), "mail_error": fault, "mail_reply": reply}
    Site.objects.update_or_create(pk=1, defaults=result)
