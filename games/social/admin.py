from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does
from accounts.admin.users import measures_link
from accounts.admin.utils import user_link
from accounts.guests import require_account
from accounts.models import Measure, Sanction
from games.chat.services import messages_at, transcript
from games.common.forms import parse_int
from games.models import Feedback, Report

from .answers import send_answer
from .reports import reports_for

CHAT_AFTER_REPORT = timedelta(minutes=10)
EXCERPT_LENGTH = 200
NOBODY_TO_ANSWER = _("There is nobody to answer: the sender was anonymous.")


class QueueAdmin(admin.ModelAdmin[Any]):
    """The unhandled first."""

    list_filter = ["handled"]
    ordering = ["handled", "-pk"]
    actions = ["mark_handled"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @does(_("They leave the queue. Nobody is told, and nothing else changes."))
    @admin.action(description=_("Mark as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        def change(note: Feedback | Report) -> None:
            if note.handled:
                raise Skip(_("Already handled."))
            note.handled = True
            note.save(update_fields=["handled"])

        change_each(self, request, queryset, change, _("Marked as handled"))


@admin.register(Feedback)
class FeedbackAdmin(QueueAdmin):
    list_display = ["excerpt", "kind", "sender", "is_answered", "handled", "sent_at"]
    list_filter = ["handled", "is_appeal"]
    list_select_related = ["sender"]
    search_fields = ["text", "answer", "sender__name"]

    def get_fields(self, request: HttpRequest, obj: Feedback | None = None) -> list[Any]:
        assert obj is not None  # none can be added
        note = ["sent_at", "kind", "sender", "table", "text"]
        if obj.is_appeal and obj.sender:
            note += ["last_barred", "measures"]
        if obj.answer:
            return [*note, "answer", "answered_at", "answer_seen", "handled"]
        return [*note, "answer" if obj.sender else "nobody_to_answer", "handled"]

    def get_readonly_fields(self, request: HttpRequest, obj: Feedback | None = None) -> list[str]:
        editable = ["handled"] if obj and obj.answer else ["handled", "answer"]
        return [name for name in self.get_fields(request, obj) if name not in editable]

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        hint = _("The sender sees it on the site. It cannot be changed once it is saved.")
        return super().get_form(*args, help_texts={"answer": hint}, **kwargs)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if "answer" not in request.POST or not self.has_change_permission(request):
            return super().change_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            locked = Feedback.objects.select_for_update()
            stored = locked.filter(pk=parse_int(object_id) or 0).first()
            if stored and stored.answer:
                messages.warning(request, _("This was already answered, so nothing was changed."))
                return redirect(request.get_full_path())
            if stored and not stored.sender and request.POST["answer"]:
                messages.warning(request, NOBODY_TO_ANSWER)
                return redirect(request.get_full_path())
            return super().change_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Feedback, form: Any, change: bool) -> None:
        if "answer" in form.changed_data:
            send_answer(obj, form.cleaned_data["answer"])
            text = _("%(name)s will see your answer on the site.") % {"name": obj.sender}
            messages.success(request, text)
        else:
            obj.save(update_fields=["handled"])

    @admin.display(description=_("kind"), ordering="is_appeal")
    def kind(self, feedback: Feedback) -> str:
        if feedback.is_appeal:
            return format_html("<b>{}</b>", capfirst(_("appeal")))
        return str(capfirst(_("feedback")))

    @admin.display(description=_("text"))
    def excerpt(self, feedback: Feedback) -> str:
        return Truncator(feedback.text).chars(EXCERPT_LENGTH)

    @admin.display(description=_("answered"), boolean=True)
    def is_answered(self, feedback: Feedback) -> bool:
        return bool(feedback.answer)

    @admin.display(description=_("answer"))
    def nobody_to_answer(self, feedback: Feedback) -> str:
        return str(NOBODY_TO_ANSWER)

    @admin.display(description=_("Appeals against"))
    def last_barred(self, feedback: Feedback) -> Sanction | None:
        return Sanction.objects.filter(
            user=feedback.sender,
            kind__in=[Measure.BAN, Measure.SUSPEND],
            made_at__lte=feedback.sent_at,
        ).last()

    @admin.display(description=_("Action"))
    def measures(self, feedback: Feedback) -> str:
        return measures_link(feedback.sender)


@admin.register(Report)
class ReportAdmin(QueueAdmin):
    list_display = ["sent_at", "reported", "reporter", "text", "handled"]
    list_select_related = ["sender", "accused"]
    search_fields = ["text", "accused__name", "sender__name"]
    readonly_fields = (
        "sent_at",
        "reported",
        "measures",
        "reporter",
        "table",
        "club",
        "text",
        "chat_around",
    )
    fields = (*readonly_fields, "handled")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(require_account(request))

    @admin.display(description=_("reported player"), ordering="accused")
    def reported(self, report: Report) -> str:
        return user_link(report.accused)

    @admin.display(description=_("sender"), ordering="sender")
    def reporter(self, report: Report) -> str:
        return user_link(report.sender)

    @admin.display(description=_("Action"))
    def measures(self, report: Report) -> str:
        return measures_link(report.accused)

    @admin.display(description=_("The chat around it"))
    def chat_around(self, report: Report) -> str:
        soon_after = (report.sent_at, report.sent_at + CHAT_AFTER_REPORT)
        later = messages_at(report.table_id, report.club_id).filter(sent_at__range=soon_after)
        lines = linebreaksbr(report.chat + transcript(later.order_by("pk")), autoescape=True)
        where = {"member__club": report.club_id, "table__id__exact": report.table_id}
        query = {name: pk for name, pk in where.items() if pk}
        url = reverse("admin:games_message_changelist", query=query)
        return format_html('{}<p><a href="{}">{}</a></p>', lines, url, _("Hide a message"))
