from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each
from accounts.admin.utils import ReadOnlyMixin
from accounts.guests import require_account
from games.models import MoveRow, Outcome, Seat, Status, Table

from . import results


class SeatInline(ReadOnlyMixin, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ["number", "name", "user", "level", "state", "took_hints"]
    ordering = ["number"]


class MoveInline(ReadOnlyMixin, admin.TabularInline[MoveRow, Table]):
    model = MoveRow
    fields = ["number", "round", "seat", "text", "cancels", "by", "made_at"]
    ordering = ["number"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[MoveRow]:
        # The moves of today's deal would tell its cards.
        return super().get_queryset(request).exclude(table__daily__gte=timezone.localdate())


@admin.register(Table)
class TableAdmin(ReadOnlyMixin, admin.ModelAdmin[Table]):
    list_display = ["code", "players", "kind", "status", "created_at", "moved_at"]
    list_filter = ["status", "kind"]
    search_fields = ["=code", "seats__name"]
    fields = (
        *("code", "kind", "status", "outcome", "host", "rules", "clock", "listed", "rated"),
        *("totals", "created_at", "moved_at", "finished_at"),
    )
    actions = ["close"]
    inlines = [SeatInline, MoveInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats")

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(seat.name or "?" for seat in table.seats.all() if not seat.is_empty)

    @admin.display(description=_("totals"))
    def totals(self, table: Table) -> str:
        return ", ".join(map(str, table.game.totals))

    @admin.action(description=_("Close with no result"), permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        moderator = require_account(request)

        def change(table: Table) -> None:
            if table.status == Status.FINISHED:
                raise Skip(_("Already over."))
            if table.seat_of(moderator.pk) and not moderator.is_superuser:
                raise Skip(_("You cannot close a table at which you play."))
            results.close_table(table.pk, Outcome.CLOSED)

        change_each(self, request, queryset, change, _("Tables closed"))
