"""Cached rendering. Most of a table is the same for every seat, and from move to move."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from html import escape
from typing import Any, ParamSpec, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

_language: ContextVar[str] = ContextVar("language", default="")
_INDENT = re.compile(r"\n\s+")


@contextmanager
def fixed_language() -> Iterator[None]:
    """Look the language up once for a whole render. `get_language` is slow."""
    token = _language.set(get_language())
    try:
        yield
    finally:
        _language.reset(token)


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
    """A template without its indentation, which would be a fifth of every update."""
    return SafeString(_INDENT.sub("\n", render_to_string(template, context)).strip())


@cache_per_language(8192)
def render_partial(template: str, **context: Hashable) -> SafeString:
    """Render a template, or reuse an earlier result.

    The template sees only `context`, which is also the cache key. So it cannot show one viewer
    what was rendered for another.
    """
    return render_compact(template, context)


def join_markup(pieces: Iterable[SafeString], separator: str = "") -> SafeString:
    return SafeString(separator.join(pieces))


def format_sentence(sentence: str, **values: object) -> SafeString:
    """A translated sentence with its placeholders filled. What is not markup is escaped."""
    safe = {k: v if isinstance(v, SafeString) else escape(str(v)) for k, v in values.items()}
    return SafeString(escape(sentence, quote=False) % safe)
