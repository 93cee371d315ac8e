"""Every route that the site has, so that a new one cannot escape the tests of all."""

import re

from django.urls import URLResolver, get_resolver


def patterns(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from patterns(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def every_route(tables, sheet=None):
    """But the admin's, and /healthz, which needs a ticker."""
    for pattern in patterns():
        if "^" not in pattern and not pattern.startswith(("/admin/", "/healthz")):
            codes = (
                [table.code for table in tables]
                if pattern.startswith("/t/")
                else [sheet.code if sheet else "x"]
            )
            for code in codes:
                yield re.sub("<[^>]+>", "1", pattern.replace("<slug:code>", code))
