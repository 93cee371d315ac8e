from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import Award


@admin.register(Award)
class AwardAdmin(admin.ModelAdmin[Award]):
    list_display = ["user", "table", "won", "points", "voided", "granted_at"]
    list_filter = ["won", "voided"]
    list_select_related = ["user", "seat__table"]
    search_fields = ["user__username", "user__name", "=seat__table__code"]
    fields = readonly_fields = ("user", "table", "won", "points", "voided", "granted_at")
    actions = ["void", "restore"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description=_("table"))
    def table(self, award: Award) -> str:
        return award.seat.table.code

    @admin.action(description=_("Void"), permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[Award]) -> None:
        queryset.update(voided=True)

    @admin.action(description=_("Restore"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Award]) -> None:
        queryset.update(voided=False)
