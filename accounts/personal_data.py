"""Exporting and erasing a person's data."""

from typing import Any

from django.db import transaction

from . import admin_history, moderation, signals
from .models import Mail, User
from .user_rules import rules_for

_OWN_FIELDS = (
    "name",
    "email",
    "language",
    "is_guest",
    "date_joined",
    "last_seen",
    "pace",
    "large_cards",
    "wants_turn_mail",
    "banned",
    "suspended_until",
    "muted_until",
    "unlisted",
)


def export(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {"account": {name: getattr(user, name) for name in _OWN_FIELDS}}
    for rule, rows in rules_for(user):
        data |= rule.export(rows)
    return data


def is_last_admin(user: User) -> bool:
    """Needs a transaction, and locks the admins in it, so that two cannot both leave at once."""
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    locked = admins.select_for_update(no_key=True).order_by("pk")
    return user.is_superuser and all(admin == user or admin.is_barred for admin in locked)


def erase(user: User) -> None:
    rules = list(rules_for(user))
    own_rows = [User.objects.filter(pk=user.pk), *(rows.found for _, rows in rules)]
    with transaction.atomic():
        own_names = moderation.all_names(user)
        history = admin_history.entries_about_any(own_rows)
        for rule, rows in rules:
            rule.erase(rows)
        signals.access_changed.send(User, user=user)
        Mail.objects.filter(to=user.email).delete()
        user.delete()
        admin_history.anonymise(history, own_names)
