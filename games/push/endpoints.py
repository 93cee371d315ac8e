"""Which addresses the site will send a push to. They come from browsers, so from anyone."""

import re
from collections.abc import Iterable

from django.utils.http import is_same_domain

# A leading dot stands for any name under it, as in Django's ALLOWED_HOSTS.
KNOWN_SERVICES = (
    "fcm.googleapis.com",  # Chrome, Samsung Internet and most others
    "jmt17.google.com",  # Chromium, as Linux distributions build it
    ".push.apple.com",
    ".push.services.mozilla.com",
    ".notify.windows.com",  # Edge
)
MAX_LENGTH = 2000
# Narrower than a URL, so that no library can read another host into it.
_ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[!-\[\]-~]*")


def service_of(endpoint: str, more_services: Iterable[str] = ()) -> str:
    """Return an address's host, with its port if it names one, or "" if it is not allowed."""
    found = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= MAX_LENGTH else None
    host = found[1].removesuffix(":443") if found else ""
    is_allowed = any(is_same_domain(host, known) for known in (*KNOWN_SERVICES, *more_services))
    return host if is_allowed else ""
