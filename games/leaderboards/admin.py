from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.admin.utils import ReadOnlyMixin, csv_response
from games.models import Award, Season

from . import awards


@admin.register(Award)
class AwardAdmin(ReadOnlyMixin, admin.ModelAdmin[Award]):
    list_display = ["user", "table", "won", "points", "against", "voided", "granted_at"]
    list_filter = ["won", "voided"]
    list_select_related = ["user", "seat__table"]
    search_fields = ["user__username", "user__name", "=seat__table__code"]
    fields = ("user", "table", "won", "points", "against", "voided", "granted_at")
    actions = ["void", "restore", "export"]

    @admin.display(description=_("table"))
    def table(self, award: Award) -> str:
        return award.seat.table.code

    @admin.action(description=_("Void"), permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[Award], voided: bool = True) -> None:
        chosen = list(queryset)
        awards.set_voided(chosen, voided)
        for award in chosen:
            self.log_change(request, award, f"voided: {voided}")

    @admin.action(description=_("Restore"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Award]) -> None:
        self.void(request, queryset, voided=False)

    @admin.action(description=_("Export as CSV"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Award]) -> HttpResponse:
        columns = ("granted_at", "won", "points", "against", "rounds", "total", "voided")
        rows = queryset.values_list("user__name", "seat__table", *columns).iterator()
        return csv_response("results", ("name", "table", *columns), rows)


@admin.register(Season)
class SeasonAdmin(admin.ModelAdmin[Season]):
    list_display = ["name", "started_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return False
