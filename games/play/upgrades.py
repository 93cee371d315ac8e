"""A table's page that stays open through an upgrade loads again, to get the new scripts."""

from django.contrib.staticfiles.storage import staticfiles_storage

# This is markup, and not a close code, so that a program that only reads the table is left alone.
RELOAD_PAGE = '<div hx-swap-oob="beforeend:body"><meta http-equiv="refresh" content="0"></div>'


def static_version() -> str:
    """Return a hash of the static files, which a page sends as its socket's query string."""
    return getattr(staticfiles_storage, "manifest_hash", "")  # only `serve` has a manifest
