"""Making markup once. Most of a table is the same for every seat, and from move to move."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from html import escape
from typing import ParamSpec, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

_language: ContextVar[str] = ContextVar("language", default="")
_SLOT = SafeString("<!--inside-->")
_INDENT = re.compile(r"\s*\n\s*")


@contextmanager
def fixed_language() -> Iterator[None]:
    """Spares `remembered` from asking Django for the language a hundred times a table."""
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


@cache_per_language(8192)
def part(template: str, **context: Hashable) -> SafeString:
    """A template under `table/`, with its line breaks and indents taken out."""
    return SafeString(_INDENT.sub("", render_to_string(f"board/{template}", context)))


def around(template: str, inside: str, **context: Hashable) -> SafeString:
    """A part around markup that changes more often than the part does."""
    return SafeString(part(template, inside=_SLOT, **context).replace(_SLOT, inside))


def joined(pieces: Iterable[SafeString], between: str = "") -> SafeString:
    return SafeString(between.join(pieces))


def fill(sentence: str, **values: object) -> SafeString:
    """A translated sentence with its placeholders filled. What is not markup is escaped."""
    safe = {k: v if isinstance(v, SafeString) else escape(str(v)) for k, v in values.items()}
    return SafeString(escape(sentence, quote=False) % safe)
