from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.users import measures_link
from games.chat.services import transcript
from games.models import Feedback, Message, Report

CHAT_AFTER_REPORT = timedelta(minutes=10)


class QueueAdmin(admin.ModelAdmin[Any]):
    """The unhandled first."""

    list_filter = ["handled"]
    ordering = ["handled", "-pk"]
    actions = ["mark_handled"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Mark as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        queryset.update(handled=True)


@admin.register(Feedback)
class FeedbackAdmin(QueueAdmin):
    list_display = ["sent_at", "sender", "text", "table", "handled"]
    list_select_related = ["sender", "table"]
    readonly_fields = ("sent_at", "sender", "table", "text")
    fields = (*readonly_fields, "handled")


@admin.register(Report)
class ReportAdmin(QueueAdmin):
    list_display = ["sent_at", "accused", "sender", "text", "handled"]
    list_select_related = ["sender", "accused"]
    readonly_fields = ("sent_at", "accused", "measures", "sender", "table", "text", "chat_around")
    fields = (*readonly_fields, "handled")

    @admin.display(description=_("Measure"))
    def measures(self, report: Report) -> str:
        return measures_link(report.accused)

    @admin.display(description=_("The chat around it"))
    def chat_around(self, report: Report) -> str:
        soon_after = (report.sent_at, report.sent_at + CHAT_AFTER_REPORT)
        later = Message.objects.filter(table=report.table, sent_at__range=soon_after).order_by("pk")
        lines = linebreaksbr(report.chat + transcript(later), autoescape=True)
        url = reverse("admin:games_message_changelist", query={"table__id__exact": report.table_id})
        return format_html('{}<p><a href="{}">{}</a></p>', lines, url, _("Hide a message"))
