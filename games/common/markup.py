"""Cached rendering. Most of a table is the same for every seat, and from move to move."""

import re
import secrets
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from functools import lru_cache, wraps
from html import escape
from typing import Any, ParamSpec, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import activate, get_language

P = ParamSpec("P")
T = TypeVar("T")

_language: ContextVar[str] = ContextVar("language", default="")
_MARKER = secrets.token_hex(8)  # no user's text can hold it
_INDENT = re.compile(r"\n\s+")


def fixed_language(render: Callable[P, T]) -> Callable[P, T]:
    """Look the language up once for a whole render. `get_language` is slow."""

    @wraps(render)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        token = _language.set(_language.get() or get_language())
        try:
            return render(*args, **kwargs)
        finally:
            _language.reset(token)

    return call


def activate_for_task(language: str) -> None:
    """For a socket's task, which must change its language only through this function."""
    activate(language)
    _language.set(language)


def cache_per_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function whose result is in the active language."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size)
        def in_language(language: str, *args: P.args, **kwargs: P.kwargs) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            return in_language(_language.get() or get_language(), *args, **kwargs)  # type: ignore[arg-type]

        return call

    return decorate


def render_compact(template: str, context: dict[str, Any]) -> SafeString:
    """A template without its indentation, which would be sent with every update."""
    return SafeString(_INDENT.sub("\n", render_to_string(template, context)).strip())


@cache_per_language(2048)
def render_partial(template: str, **context: Hashable) -> SafeString:
    """Render a template, or reuse an earlier result.

    The template sees only `context`, which is also the cache key. So it cannot show one viewer
    what was rendered for another.
    """
    return render_compact(template, context)


def wrap_partial(template: str, slots: dict[str, object], **context: Hashable) -> SafeString:
    """Like `render_partial`, for a template with values that change too often to cache by.

    The template is cached with placeholders for `slots`, which are filled in on every call. So it
    may print a slot, but may not test or filter one.
    """
    return SafeString(_with_placeholders(template, *slots, **context) % _escape_values(slots))


@cache_per_language(1024)
def _with_placeholders(template: str, *names: str, **context: Hashable) -> str:
    markers = {name: f"{_MARKER}({name})s" for name in names}
    return render_compact(template, context | markers).replace("%", "%%").replace(_MARKER, "%")


def join_markup(pieces: Iterable[SafeString], separator: str = "") -> SafeString:
    return SafeString(separator.join(pieces))


def format_sentence(sentence: str, **values: object) -> SafeString:
    """A translated sentence with its placeholders filled. What is not markup is escaped."""
    return SafeString(escape(sentence, quote=False) % _escape_values(values))


def _escape_values(values: dict[str, object]) -> dict[str, str]:
    return {k: v if isinstance(v, SafeString) else escape(str(v)) for k, v in values.items()}
