"""What several admin pages share."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User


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
