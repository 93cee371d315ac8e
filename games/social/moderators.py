"""The "Moderators" group, which is there from the first start."""

from typing import Any

from django.contrib.auth.models import Group, Permission

PERMISSIONS = (
    *("view_user", "moderate_user", "view_sanction"),
    *("view_report", "change_report", "view_feedback", "change_feedback"),
    *("view_message", "change_message", "view_award", "change_award"),
    *("view_table", "change_table", "view_seat", "view_moverow"),
    *("view_club", "change_club", "view_member", "change_member"),
)


def ensure_group(using: str, **kwargs: Any) -> None:
    """An admin may change the group afterwards, and it is then left as it is."""
    group, is_new = Group.objects.using(using).get_or_create(name="Moderators")
    if is_new:
        group.permissions.set(Permission.objects.using(using).filter(codename__in=PERMISSIONS))
