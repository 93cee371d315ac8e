"""Jinja2 for the table in play. docs/performance.md gives what Django's templates would cost."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from jinja2 import Environment, StrictUndefined

from games.common.markup import without_indentation
from games.common.numbers import score, signed

from .sentences import describe_turn

MAX_PIECES = 8192  # what some 250 tables show


def environment(**options: Any) -> Environment:
    env = Environment(**options | {"undefined": StrictUndefined}, trim_blocks=True)
    env.globals.update(_=gettext, static=static, piece=render_piece, describe_turn=describe_turn)
    env.filters.update(score=score, signed=signed)
    return env


def render_jinja(template: str, **context: Any) -> SafeString:
    return without_indentation(render_to_string(template, context, using="jinja2"))


def render_part(name: str, *arguments: Any) -> SafeString:
    """Render one of the macros in templates/board/parts.jinja."""
    return _render_macro("board/parts.jinja", name, arguments)


def render_piece(name: str, *arguments: Hashable) -> SafeString:
    """Render one of the macros in templates/board/pieces.jinja, or reuse what it gave before.

    A move changes few of a table's pieces, and most of them look the same from every seat.
    """
    return _render_piece(name, arguments, get_language())


@lru_cache(maxsize=MAX_PIECES)
def _render_piece(name: str, arguments: tuple[Hashable, ...], language: str) -> SafeString:
    return _render_macro("board/pieces.jinja", name, arguments)


def _render_macro(template: str, name: str, arguments: tuple[Any, ...]) -> SafeString:
    macros = get_template(template, using="jinja2").template.module  # type: ignore[attr-defined]
    return without_indentation(getattr(macros, name)(*arguments))
