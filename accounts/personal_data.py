"""Exporting and erasing a person's data."""

from typing import Any, cast

from django.db import transaction

from . import signals
from .models import Mail, User

_OWN_FIELDS = (
    "name",
    "email",
    "language",
    "is_guest",
    "date_joined",
    "last_seen",
    "wants_turn_mail",
)


def export(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {
        "account": {name: getattr(user, name) for name in _OWN_FIELDS},
        "relations": [
            {"kind": r.kind, "name": r.other.name} for r in user.relations.select_related("other")
        ],
        "sanctions": list(user.sanctions.values("kind", "reason", "until", "made_at")),
    }
    for _, more in signals.exporting.send(User, user=user):
        data |= cast("dict[str, Any]", more)
    return data


@transaction.atomic
def erase(user: User) -> None:
    signals.erasing.send(User, user=user)
    signals.access_changed.send(User, user=user)
    Mail.objects.filter(to=user.email).delete()
    user.delete()
