"""The mail queue. A message is stored with the change that causes it, and sent afterwards."""

import logging
from datetime import timedelta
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

stop_signer = signing.Signer(salt="stop turn mail")


def queue(to: str, language: str, template: str, stop_link: str = "", **context: Any) -> None:
    """The template's first line is the subject."""
    with translation.override(language or settings.LANGUAGE_CODE):
        context |= {"base": settings.LINK_BASE, "stop_link": stop_link}
        subject, _, body = render_to_string(template, context).strip().partition("\n")
    headers = {"List-Unsubscribe": f"<{stop_link}>"} if stop_link else {}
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
        if _send(mail) or mail.tries >= MAX_TRIES:
            mail.delete()
        else:
            retry_at = timezone.now() + FIRST_WAIT * 2 ** (mail.tries - 1)
            Mail.objects.filter(pk=mail.pk).update(due_at=retry_at)


def _send(mail: Mail) -> bool:
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.to], headers=mail.headers).send()
    except (OSError, ValueError) as error:
        record_result(error)
        return False
    record_result(None)
    return True


def record_result(error: Exception | None) -> None:
    """For the admin's front page."""
    kind = type(error).__name__ if error else ""
    if error:
        logger.error("Mail could not be sent: %s", kind)
    Site.objects.update_or_create(
        pk=1, defaults={"mail_tried_at": timezone.now(), "mail_error": kind}
    )
