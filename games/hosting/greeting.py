"""What `serve` tells the person who started it."""

from io import StringIO

import segno
from django.conf import settings
from django.utils import timezone

from accounts.links import is_site_shared
from spelbordet.hosts import EVERY_ADDRESS

from . import first_admin


def greeting(host: str, *, is_terminal: bool) -> str:
    """Say how to get in. What is not a terminal is a log, where each line has its time."""
    parts = list(filter(None, [_how_to_join(host), _how_to_become_admin(is_terminal)]))
    if is_terminal:
        return "".join(f"\n{part}\n" for part in filter(None, [_qr_code(), *parts])) + "\n"
    now = f"{timezone.localtime():%Y-%m-%d %H:%M:%S,%f}"[:-3]
    return _qr_code() + "".join(f"{now} INFO spelbordet {' '.join(p.split())}\n" for p in parts)


def admin_link() -> str:
    return f"This link makes you the admin. It works once, for an hour:\n{first_admin.make_link()}"


def _is_shared_at_home() -> bool:
    return not settings.SITE_URL and is_site_shared()


def _qr_code() -> str:
    code = StringIO()
    if _is_shared_at_home():
        segno.make(f"{settings.LINK_BASE}/", micro=False).terminal(code, compact=True, border=2)
    return code.getvalue()


def _how_to_join(host: str) -> str:
    link = f"{settings.LINK_BASE}/"
    if settings.SITE_URL:
        return ""
    if _is_shared_at_home():
        return f"On the same network, scan this or open {link}"
    if host in EVERY_ADDRESS:
        return f"This machine is on no network, so nobody else can join. Open {link}"
    return (
        f"Open {link} on this computer.\n"
        "To let others on the same network join, start it with --lan: make run ARGS=--lan"
    )


def _how_to_become_admin(is_terminal: bool) -> str:
    """A server's log is kept and read by others, so it gets no link."""
    if not first_admin.is_needed():
        return ""
    if settings.SITE_URL and not is_terminal:
        return "The site has no admin. `spelbordet adminlink` prints a link that makes one."
    return admin_link()
