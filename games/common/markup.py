"""Rendering what is sent as a part of a page, and sentences that hold markup."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

_INDENTATION = re.compile(r"\n\s+")


def render_compact(template: str, context: dict[str, Any]) -> SafeString:
    """Render a template without its indentation, which would be sent with every update."""
    return without_indentation(render_to_string(template, context))


def without_indentation(markup: str) -> SafeString:
    return SafeString(_INDENTATION.sub("\n", markup).strip())


def join_markup(pieces: Iterable[SafeString], separator: str = "") -> SafeString:
    return SafeString(separator.join(pieces))


def as_name(name: object) -> SafeString:
    """Mark a name within a sentence, so that a browser neither translates nor reorders it."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def format_sentence(sentence: str, **values: Any) -> SafeString:
    """Fill in a translated sentence's placeholders. Values that are not markup are escaped."""
    escaped = {name: conditional_escape(value) for name, value in values.items()}
    return SafeString(escape(sentence, quote=False) % escaped)
