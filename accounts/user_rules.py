"""For each foreign key to the user: what a merge, an export and an erasure do with its rows.

Each app adds the rules for its models, and they run in that order. A system check names any
foreign key that has none.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from django.core import checks
from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel, Model, QuerySet
from django_stubs_ext import StrOrPromise

from .models import User


class UserRows(NamedTuple):
    """The rows whose `field` points to `user`."""

    user: User
    field: str
    found: QuerySet[Any]


Export = Callable[[UserRows], dict[str, Any]]
Describe = Callable[[UserRows], list[str]]
WhyNotMerge = Callable[[UserRows, User], str]


class UserRule(NamedTuple):
    merge: Callable[[UserRows, User], object]  # a guest's rows, and who the guest becomes
    export: Export
    erase: Callable[[UserRows], object]  # before the user is deleted
    describe: Describe | None  # what a merge would move, for whoever is asked about it
    why_not_merge: WhyNotMerge | None


RULES: dict[tuple[type[Model], str], UserRule] = {}


def add(
    model: type[Model],
    field: str,
    *,
    merge: Callable[[UserRows, User], object],
    export: Export,
    erase: Callable[[UserRows], object],
    describe: Describe | None = None,
    why_not_merge: WhyNotMerge | None = None,
) -> None:
    RULES[model, field] = UserRule(merge, export, erase, describe, why_not_merge)


def rules_for(user: User) -> Iterator[tuple[UserRule, UserRows]]:
    for (model, field), rule in RULES.items():
        yield rule, UserRows(user, field, model._base_manager.filter(**{field: user}))


def move(rows: UserRows, heir: User) -> None:
    rows.found.update(**{rows.field: heir})


def move_unless_duplicate(rows: UserRows, heir: User) -> None:
    """Where a unique constraint allows only one, the heir's own row stays."""
    for pk in list(rows.found.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.found.filter(pk=pk).update(**{rows.field: heir})


def delete(rows: UserRows, heir: User | None = None) -> None:
    rows.found.delete()


def on_delete(rows: UserRows, heir: User | None = None) -> None:
    """Leaves the rows to the foreign key's `on_delete`, which acts after all the rules."""


def values(key: str, *fields: str) -> Export:
    return lambda rows: {key: list(rows.found.order_by("pk").values(*fields))}


def counted(text: StrOrPromise) -> Describe:
    """Describe the rows by their number. `text` is from `ngettext_lazy`."""
    return lambda rows: [text % count] if (count := rows.found.count()) else []


def not_exported(rows: UserRows) -> dict[str, Any]:
    return {}


def check_every_relation(**kwargs: Any) -> list[checks.CheckMessage]:
    return [
        checks.Error(
            "This relation to the user has no rule for merging, export and erasure.",
            hint="Call user_rules.add() in the app's user_data.py.",
            obj=relation.field,
            id="accounts.E001",
        )
        for relation in User._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel)
        and not relation.many_to_many  # its table of pairs has a foreign key
        and (relation.related_model, relation.field.name) not in RULES
    ]
