"""Mail that nobody waits for. It is queued with the change that causes it, and sent afterwards."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from .models import Mail, Site, User

logger = logging.getLogger(__name__)

MAX_TRIES = 12  # the waits double from ten seconds, to eleven hours in all
FIRST_WAIT = timedelta(seconds=10)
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
    now = timezone.now()
    for mail in Mail.objects.filter(due_at__lte=now).order_by("due_at")[:BATCH_SIZE]:
        # Putting it off first claims it against other processes, and is its retry too.
        later = now + timedelta(seconds=settings.EMAIL_TIMEOUT) + FIRST_WAIT * 2**mail.tries
        unclaimed = Mail.objects.filter(pk=mail.pk, tries=mail.tries)
        if unclaimed.update(tries=mail.tries + 1, due_at=later) and (
            _send(mail) or mail.tries + 1 >= MAX_TRIES
        ):
            mail.delete()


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
