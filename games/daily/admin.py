"""The deal of the day in the admin: its results, and its list on the Leaderboards page."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.leaderboards.admin.lists import OTHER_LISTS, OtherList, Tab
from games.leaderboards.admin.results import ResultAdmin
from games.models import DailyEntry

from .results import daily_list

DAYS_OFFERED = 7


@admin.register(DailyEntry)
class DailyEntryAdmin(ResultAdmin):
    list_display = fields = ("user", "daily", "table", "score", "ranked", "voided")
    list_filter = ["voided"]
    list_select_related = ["user", "daily", "table"]
    search_fields = ["user__name", "=table__code"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyEntry]:
        return super().get_queryset(request).filter(score__isnull=False)

    def set_voided(self, result: DailyEntry, voided: bool) -> None:
        result.voided = voided
        result.save(update_fields=["voided"])


class DayForm(forms.Form):
    day = forms.DateField()


def _list_context(request: HttpRequest) -> dict[str, Any]:
    today, form = timezone.localdate(), DayForm(request.GET)
    day: date = form.cleaned_data["day"] if form.is_valid() else today
    days = (today - timedelta(ago) for ago in range(DAYS_OFFERED))
    return {
        "heading": _("Points"),
        "tabs": [Tab(f"day={one}", date_format(one, "j M"), one == day) for one in days],
        "ranks": daily_list(day),
        "results_url": reverse("admin:games_dailyentry_changelist"),
    }


OTHER_LISTS["daily"] = OtherList(_("Deal of the day"), _list_context)
