"""What several admin pages share."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


class ReadOnlyMixin:
    """Rows that are changed through actions, or not at all."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Admin actions check this with obj=None. Editing a row is refused.
        return obj is None and bool(super().has_change_permission(request))  # type: ignore[misc]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def user_link(user: User | None) -> str:
    """For a column that is empty only when its user has been deleted."""
    if user is None:
        return _("Former player")
    url = reverse("admin:accounts_user_change", args=[user.pk])
    return format_html('<a href="{}">{}</a>', url, user)


def csv_response(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    response.write("\ufeff")  # or Excel takes å, ä and ö for something else
    # Quoted, so that a spreadsheet that splits on semicolons finds no cell inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    return response


def _cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if not isinstance(value, str):
        return value
    parts = value.split(";")
    return ";".join(f"'{p}" if p.lstrip(" ").startswith(_STARTS_A_FORMULA) else p for p in parts)
