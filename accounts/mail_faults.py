"""Says why a mail was not sent. The recipient is blamed only when the server clearly does so."""

import re
from smtplib import (
    SMTPAuthenticationError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)
from ssl import SSLError

from django.conf import settings

from .models.site import MailFault

MAX_REPLY_LENGTH = 200

# A reply is a code, often a status of RFC 3463, and some words.
_STATUS = re.compile(r"\d+ (\d\.\d+\.\d+)")
_NO_SUCH_RECIPIENT = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
_NO_SUCH_RECIPIENT_IN_WORDS = re.compile(
    r"5\d\d .*(no such|unknown|invalid) (user|recipient|mailbox)"
    r"|5\d\d .*(user|recipient|mailbox) (unknown|not found|does not exist)",
    re.IGNORECASE,
)
_FAULTS_IN_WORDS = {
    MailFault.QUOTA: r"\b[45]\.4\.5\b|quota|limit|too many",
    MailFault.RELAY: r"relay|authenticat",
    MailFault.SENDER: r"\b5\.1\.[78]\b|sender",
}


def diagnose(error: OSError | ValueError) -> tuple[MailFault | None, str]:
    """Return the fault, or None if it is the recipient's, and what the server replied."""
    if isinstance(error, SMTPRecipientsRefused):
        reply = _reply(*next(iter(error.recipients.values())))
    elif isinstance(error, SMTPResponseException):
        reply = _reply(error.smtp_code, error.smtp_error)
    else:
        return _fault_without_reply(error), ""
    if isinstance(error, SMTPAuthenticationError):
        return MailFault.PASSWORD, reply
    said = (f for f, words in _FAULTS_IN_WORDS.items() if re.search(words, reply, re.IGNORECASE))
    fault = next(said, None)
    if isinstance(error, SMTPSenderRefused):
        return fault or MailFault.SENDER, reply
    if status := _STATUS.match(reply):
        is_recipient = status[1] in _NO_SUCH_RECIPIENT and fault != MailFault.SENDER
    else:
        is_recipient = bool(_NO_SUCH_RECIPIENT_IN_WORDS.match(reply)) and not fault
    return None if is_recipient else fault or MailFault.OTHER, reply


def _fault_without_reply(error: OSError | ValueError) -> MailFault:
    if isinstance(error, SSLError | SMTPNotSupportedError):
        return MailFault.ENCRYPTION
    if isinstance(error, OSError):
        return MailFault.UNREACHABLE
    if not f"{settings.EMAIL_HOST_USER}{settings.EMAIL_HOST_PASSWORD}".isascii():
        return MailFault.LETTERS
    return MailFault.SENDER  # forms have checked every other address


def _reply(code: int, text: bytes | str) -> str:
    """Put a reply on one line, without the addresses and links that it may quote."""
    words = (text.decode(errors="replace") if isinstance(text, bytes) else text).split()
    shown = (
        "…" if "@" in word or "://" in word or not word.isprintable() else word for word in words
    )
    return f"{code} {' '.join(shown)}"[:MAX_REPLY_LENGTH]
