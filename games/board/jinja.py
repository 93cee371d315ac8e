"""Jinja2 for the table in play. docs/performance.md gives what Django's templates would cost."""

from typing import Any

from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from jinja2 import Environment, StrictUndefined

from games.common.markup import without_indentation
from games.common.numbers import score, signed


def environment(**options: Any) -> Environment:
    env = Environment(**options | {"undefined": StrictUndefined}, trim_blocks=True)
    env.globals.update(_=gettext, static=static)
    env.filters.update(score=score, signed=signed)
    return env


def render_jinja(template: str, **context: Any) -> SafeString:
    return without_indentation(render_to_string(template, context, using="jinja2"))


def render_part(name: str, *arguments: Any) -> SafeString:
    """Render one of the macros in templates/board/parts.jinja."""
    parts = get_template("board/parts.jinja", using="jinja2").template.module  # type: ignore[attr-defined]
    return without_indentation(getattr(parts, name)(*arguments))
