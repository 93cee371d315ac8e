"""Links that one player passes on to another."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from spelbordet.hosts import LOOPBACK


def is_site_shared() -> bool:
    """Whether the site has an address that another machine can reach."""
    return urlsplit(settings.LINK_BASE).hostname not in LOOPBACK


def origin_for_others(origin: str) -> str:
    """Return the same, unless it is the host's own `localhost` and others have a way in."""
    is_hosts_own = is_site_shared() and urlsplit(origin).hostname in LOOPBACK
    return settings.LINK_BASE if is_hosts_own else origin


def link_for_others(request: HttpRequest, path: str = "") -> str:
    return origin_for_others(f"{request.scheme}://{request.get_host()}") + path
