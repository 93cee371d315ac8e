from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does
from accounts.admin.utils import ReadOnlyMixin
from games.models import Message

from . import services


@admin.register(Message)
class MessageAdmin(ReadOnlyMixin, admin.ModelAdmin[Message]):
    list_display = ["sent_at", "user", "__str__", "table", "club", "hidden"]
    list_select_related = ["user", "table", "member__club"]
    search_fields = ["text", "user__name", "=table__code", "member__club__name"]
    actions = ["hide", "unhide"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "member__club" or super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("club"))
    def club(self, message: Message) -> str:
        return str(message.member.club) if message.member else "–"

    @does(_("The messages go from the chat at once, for everyone."))
    @admin.action(description=_("Hide"), permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Message], hidden: bool = True) -> None:
        def change(message: Message) -> None:
            if message.hidden == hidden:
                raise Skip(_("Already hidden.") if hidden else _("Not hidden."))
            services.set_hidden(message, hidden)

        done = _("Messages hidden") if hidden else _("Messages shown again")
        change_each(self, request, queryset, change, done)

    @does(_("The messages are back in the chat at once."))
    @admin.action(description=_("Show again"), permissions=["change"])
    def unhide(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        self.hide(request, queryset, hidden=False)
