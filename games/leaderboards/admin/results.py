"""Each player's results, which a moderator can void and restore."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does, skip_staff
from accounts.admin.utils import ReadOnlyMixin
from accounts.models import User
from accounts.spreadsheets import xlsx_response
from games.leaderboards import awards
from games.models import Award


class AwardPermissionsMixin(ReadOnlyMixin):
    """The right to awards covers all results and lists, so no group needs a new permission."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_award") or self.has_void_permission(request)

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_award")


class ResultAdmin(AwardPermissionsMixin, admin.ModelAdmin[Any]):
    actions = ["void", "restore"]

    def affected_users(self, result: Any) -> Iterable[User]:
        """Return everyone whose result changes when this one is voided."""
        return [result.user]

    def set_voided(self, result: Any, voided: bool) -> None:
        raise NotImplementedError

    @does(_("The whole game stops counting, for all its players. It can be restored."))
    @admin.action(description=_("Void"), permissions=["void"])
    def void(self, request: HttpRequest, queryset: QuerySet[Any], voided: bool = True) -> None:
        def change(result: Any) -> None:
            for user in self.affected_users(result):
                skip_staff(request, user)
            if result.voided == voided:
                raise Skip(_("Already voided.") if voided else _("Not voided."))
            self.set_voided(result, voided)

        done = _("Results voided") if voided else _("Results restored")
        change_each(self, request, queryset, change, done)

    @does(_("The whole game counts again, for all its players."))
    @admin.action(description=_("Restore"), permissions=["void"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.void(request, queryset, voided=False)


@admin.register(Award)
class AwardAdmin(ResultAdmin):
    list_display = ("name", "place", "reason", "voided", "points", "against", "table", "granted_at")
    list_filter = ["won", "voided", "seat__placing__reason"]
    list_select_related = ["seat__table", "seat__placing"]
    search_fields = ["user__username", "user__name", "=seat__table__code"]
    fields = (
        "user",
        "table",
        "place",
        "reason",
        "won",
        "points",
        "against",
        "voided",
        "granted_at",
    )
    actions = [*ResultAdmin.actions, "export"]

    def affected_users(self, result: Award) -> Iterable[User]:
        return User.objects.filter(seats__table=result.seat.table_id)

    def set_voided(self, result: Award, voided: bool) -> None:
        awards.set_voided([result], voided)

    @admin.display(description=_("name"), ordering="seat__name")
    def name(self, award: Award) -> str:
        return award.seat.display_name

    @admin.display(description=_("place"))
    def place(self, award: Award) -> int:
        return award.seat.placing.place

    @admin.display(description=_("reason"))
    def reason(self, award: Award) -> str:
        return award.seat.placing.get_reason_display()

    @admin.display(description=_("table"))
    def table(self, award: Award) -> str:
        url = reverse("admin:games_table_change", args=[award.seat.table_id])
        return format_html('<a href="{}">{}</a>', url, award.seat.table.code)

    @admin.action(description=_("Export for a spreadsheet"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Award]) -> HttpResponse:
        own = ("granted_at", "won", "points", "against", "rounds", "total", "voided")
        paths = {
            "name": "seat.display_name",
            "table": "seat.table.code",
            **{column: column for column in own},
            "place": "seat.placing.place",
            "reason": "seat.placing.reason",
        }
        chosen = queryset.select_related(*self.list_select_related).defer("seat__table__snapshot")
        return xlsx_response(
            "results", [*paths], map(attrgetter(*paths.values()), chosen.iterator())
        )
