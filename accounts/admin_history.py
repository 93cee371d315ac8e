"""The admin's log keeps each object's text as it was: a name, or a line of chat."""

from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Exists, Model, OuterRef, QuerySet
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from . import names


def entries_about(rows: QuerySet[Any]) -> QuerySet[LogEntry]:
    ids = rows.annotate(id_text=Cast("pk", CharField())).values("id_text")
    return _entries_of(rows.model).filter(object_id__in=ids)


def entries_about_any(querysets: list[QuerySet[Any]]) -> set[LogEntry]:
    """Most models have no entry at all, and need no query of their own."""
    types = ContentType.objects.filter(Exists(LogEntry.objects.filter(content_type=OuterRef("pk"))))
    logged = {content_type.model_class() for content_type in types}
    return {entry for rows in querysets if rows.model in logged for entry in entries_about(rows)}


def anonymise(entries: Iterable[LogEntry], own_names: list[str]) -> None:
    """For the entries about a person's rows, once the person has been deleted."""
    for entry in entries:
        model = ContentType.objects.get_for_id(entry.content_type_id or 0).model_class()
        if model and model._base_manager.filter(pk=entry.object_id).exists():
            label, private = names.strike_out(own_names, entry.object_repr), own_names
        else:
            label, private = _("Former player"), [*own_names, entry.object_repr]
        message = names.strike_out(private, entry.change_message)
        LogEntry.objects.filter(pk=entry.pk).update(object_repr=label, change_message=message)


def forget_deleted(model: type[Model]) -> None:
    """Delete the entries about those of a model's rows that are gone."""
    kept = entries_about(model._base_manager.all())
    _entries_of(model).exclude(pk__in=kept).delete()


def _entries_of(model: type[Model]) -> QuerySet[LogEntry]:
    """Find them by name, since `get_for_model` would write a content type that is missing."""
    meta = model._meta
    return LogEntry.objects.filter(
        content_type__app_label=meta.app_label, content_type__model=meta.model_name
    )
