"""Reading what a form or a socket message sent."""

from typing import Any, Protocol

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.bots import LEVELS, level_named
from games.models import Level

from .errors import ActionError


class FormData(Protocol):
    """`request.POST`, `request.GET` or the fields of a socket message."""

    def getlist(self, key: str, /) -> list[str]: ...


def get_field(data: FormData, name: str) -> str:
    return (data.getlist(name) or [""])[-1]


def parse_int(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def clean_line(text: str) -> str:
    """One line, without control characters, which could reverse text or break a query."""
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def posted_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


require_safe_or_post = require_http_methods(["GET", "HEAD", "POST"])


def level_called(text: str) -> Level | None:
    """Return the level with this number, or this name such as "medium", if there is one."""
    name = level_named(text)
    return Level(LEVELS.index(name) + 1) if name in LEVELS else None


def parse_level(text: str, default: int) -> int:
    """Return the level that a form's field names, or `default` if it was left out."""
    level = level_called(text) if text else default
    if level is None:
        raise ActionError(_("Choose one of the computer's levels."))
    return level
