from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.utils import ReadOnlyMixin
from games.models import Message

from . import services


@admin.register(Message)
class MessageAdmin(ReadOnlyMixin, admin.ModelAdmin[Message]):
    list_display = ["sent_at", "user", "__str__", "table", "hidden"]
    list_select_related = ["user", "table"]
    search_fields = ["text", "user__name", "=table__code"]
    actions = ["hide", "unhide"]

    @admin.action(description=_("Hide"), permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Message], hidden: bool = True) -> None:
        for message in queryset:
            services.set_hidden(message, hidden)
            self.log_change(request, message, f"hidden: {hidden}")

    @admin.action(description=_("Show again"), permissions=["change"])
    def unhide(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        self.hide(request, queryset, hidden=False)
