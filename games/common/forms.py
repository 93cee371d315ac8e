"""Reading what a form or a socket message sent."""

from typing import Any, Protocol

from django.http import HttpRequest
from django.views.decorators.http import require_http_methods


class FormData(Protocol):
    def getlist(self, key: str, /) -> list[str]: ...


def get_field(fields: FormData, name: str) -> str:
    return (fields.getlist(name) or [""])[-1]


def parse_int(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def clean_line(text: str) -> str:
    """One line, with nothing in it that turns text around or that a database refuses."""
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def posted_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


require_safe_or_post = require_http_methods(["GET", "HEAD", "POST"])
