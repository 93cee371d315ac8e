from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does
from accounts.admin.utils import ReadOnlyMixin
from accounts.guests import require_account
from games.common.numbers import score
from games.models import MoveRow, Outcome, PlacingReason, Seat, Status, Table

from . import results
from .kinds import KINDS, kind_of


class SeatInline(ReadOnlyMixin, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = (
        *("number", "player", "user", "level", "state", "took_hints"),
        *("placing_in_words", "award_in_words"),
    )
    ordering = ["number"]

    @admin.display(description=_("name"))
    def player(self, seat: Seat) -> str:
        return "" if seat.is_empty else seat.display_name

    @admin.display(description=_("place"))
    def placing_in_words(self, seat: Seat) -> str:
        placing = seat.placing
        return f"{placing.place} ({score(placing.total)}, {placing.get_reason_display()})"

    @admin.display(description=_("experience points"))
    def award_in_words(self, seat: Seat) -> str:
        award = seat.award
        return f"{award.points} ({_('voided')})" if award.voided else str(award.points)


class MoveInline(ReadOnlyMixin, admin.TabularInline[MoveRow, Table]):
    model = MoveRow
    fields = ["number", "round", "seat", "text", "cancels", "by", "made_at"]
    ordering = ["number"]


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, gettext(kind.label)) for name, kind in KINDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Table)
class TableAdmin(ReadOnlyMixin, admin.ModelAdmin[Table]):
    list_display = ["code", "players", "kind_label", "status", "created_at", "moved_at"]
    list_filter = ["status", KindFilter]
    search_fields = ["=code", "seats__name"]
    fields = (
        *("code", "kind_label", "status", "outcome", "host", "rules", "clock", "listed", "rated"),
        *("totals", "created_at", "moved_at", "finished_at"),
    )
    actions = ["close"]

    def get_inlines(self, request: HttpRequest, obj: Table | None) -> list[Any]:
        is_sealed = obj and kind_of(obj).is_sealed(obj)  # the moves would tell its cards
        is_stacked = obj and obj.is_running and obj.game.rules.gamble  # and so the covered ones
        return [SeatInline] if is_sealed or is_stacked else [SeatInline, MoveInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats__placing", "seats__award")

    @admin.display(description=_("kind"), ordering="kind")
    def kind_label(self, table: Table) -> str:
        return gettext(KINDS[table.kind].label) if table.kind in KINDS else table.kind

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        seats = [seat for seat in table.seating if not seat.is_empty]
        seats.sort(key=lambda seat: seat.placing.place if hasattr(seat, "placing") else 0)
        return ", ".join(map(_name_and_result, seats))

    @admin.display(description=_("totals"))
    def totals(self, table: Table) -> str:
        return ", ".join(map(str, table.game.totals))

    @does(_("The game ends for all its players, and does not count. That cannot be undone."))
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


def _name_and_result(seat: Seat) -> str:
    if not hasattr(seat, "placing"):
        return seat.display_name
    placing, notes = seat.placing, []
    if placing.reason != PlacingReason.PLAYED_OUT:
        notes.append(placing.get_reason_display())
    if hasattr(seat, "award") and seat.award.voided:
        notes.append(str(_("voided")))
    return f"{placing.place}. {seat.display_name}" + (f" ({', '.join(notes)})" if notes else "")
