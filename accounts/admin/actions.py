"""Admin actions that say what they did, and what they skipped and why."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts import moderation
from accounts.guests import require_account
from accounts.models import User
from accounts.pacing import paced

MAX_NAMED = 10

Row = TypeVar("Row", bound=Model)
Action = TypeVar("Action", bound=Callable[..., Any])


class Skip(Exception):
    """Leaves a row as it is. The argument says why."""


def does(effect: StrOrPromise) -> Callable[[Action], Action]:
    """Give an action a sentence on what it will do, which is shown when it is chosen."""

    def describe(action: Action) -> Action:
        vars(action)["effect"] = effect
        return action

    return describe


def change_each(
    model_admin: admin.ModelAdmin[Any],
    request: HttpRequest,
    queryset: QuerySet[Row],
    change: Callable[[Row], None],
    done: StrOrPromise,
) -> None:
    """`done` says what `change` does, such as "Banned". It is logged, and shown with the count."""
    changed: list[Row] = []
    skipped = defaultdict(list)
    # Each row is read anew under a lock, so the second of two equal requests finds it changed.
    locked = queryset.model._default_manager.select_for_update(no_key=True)
    for pk in paced(queryset.values_list("pk", flat=True)):
        with transaction.atomic():
            if not (row := locked.filter(pk=pk).first()):
                continue
            try:
                change(row)
            except Skip as reason:
                skipped[str(reason)].append(row)
            else:
                model_admin.log_change(request, row, str(done))
                changed.append(row)
    if changed:
        messages.success(request, f"{done}: {_count_and_name(changed)}")
    elif not skipped:
        messages.warning(request, _("Nothing was changed."))
    for why, rows in skipped.items():
        text = _("Skipped: %(rows)s. %(why)s") % {"rows": _count_and_name(rows), "why": why}
        messages.warning(request, text)


def skip_protected(request: HttpRequest, user: User) -> None:
    if not moderation.may_moderate(require_account(request), user):
        raise Skip(_("You cannot do that to yourself or to staff."))


def skip_staff(request: HttpRequest, user: User) -> None:
    """For the leaderboards, from which an admin may also take themselves."""
    if (user.is_staff or user.is_superuser) and not require_account(request).is_superuser:
        raise Skip(_("Only an admin can do that to staff."))


def _count_and_name(rows: Sequence[Model]) -> str:
    more = ", …" if len(rows) > MAX_NAMED else ""
    return f"{len(rows)} ({', '.join(map(str, rows[:MAX_NAMED]))}{more})"
