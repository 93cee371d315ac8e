"""What `serve` tells the person who started it."""

from io import StringIO
from urllib.parse import urlsplit

import segno
from django.conf import settings

from spelbordet.hosts import EVERY_ADDRESS, LOOPBACK

from . import first_admin


def how_to_join(host: str) -> str:
    """Say how others on the same network get in. A site with a public address needs no help."""
    link = f"{settings.LINK_BASE}/"
    if settings.SITE_URL:
        return ""
    if urlsplit(link).hostname not in LOOPBACK:
        segno.make(link, micro=False).terminal(code := StringIO(), compact=True, border=2)
        return f"{code.getvalue()}\nOn the same network, scan this or open {link}"
    if host in EVERY_ADDRESS:
        return f"Open {link}. Nobody else can join, as this machine is on no network."
    return (
        f"Open {link}\nOnly this computer can. To let others on the same network join, "
        "start it with --lan: make run ARGS=--lan"
    )


def how_to_become_admin(*, is_terminal: bool) -> str:
    """A server's log is kept and read by others, so it gets no link."""
    if not first_admin.is_needed():
        return ""
    if settings.SITE_URL and not is_terminal:
        return "The site has no admin. `spelbordet adminlink` prints a link that makes one."
    return admin_link()


def admin_link() -> str:
    return f"This link makes you the admin. It works once, for an hour:\n{first_admin.make_link()}"
