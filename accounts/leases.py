"""Claiming background work, so that only one process does it and a crash loses none."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def claim(due: QuerySet[M], **lease: Any) -> M | None:
    """Take the first row of `due` by updating it with `lease`, and return it as updated.

    `lease` must take the row out of `due` for a while. If the work is not finished by then, the
    row is due again. Returns None if nothing is due, or if another process was quicker.
    """
    pk = due.values_list("pk", flat=True).first()
    if pk is None or not due.filter(pk=pk).update(**lease):
        return None
    return due.model._default_manager.filter(pk=pk).first()
