"""The files that a JavaScript module needs. A browser finds them one round trip at a time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

register = template.Library()
_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module_urls(path: str) -> list[str]:
    """Return the addresses of a module and of all that it imports, however deeply."""
    return [static(needed) for needed in _paths_needed(path)]


@cache
def _paths_needed(path: str) -> list[str]:
    found = [path]
    for module in found:  # which grows meanwhile
        for name in _IMPORT.findall(Path(str(finders.find(module))).read_text()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            found += [] if imported in found else [imported]
    return found
