"""A page that stays open through an upgrade loads again, to get the new scripts."""

from urllib.parse import parse_qs

from django.contrib.staticfiles.storage import staticfiles_storage

# This is markup, and not a close code, so that a program that only reads a table is left alone.
RELOAD_PAGE = '<div hx-swap-oob="beforeend:body"><meta http-equiv="refresh" content="0"></div>'


def static_version() -> str:
    """Return a hash of the static files, which a page names in its socket's address."""
    return getattr(staticfiles_storage, "manifest_hash", "")  # only `serve` has a manifest


def is_outdated(query_string: bytes) -> bool:
    return parse_qs(query_string.decode("latin-1")).get("scripts", [""]) != [static_version()]
