from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.forms import clean_line
from games.common.times import zone_or_blank

from .services import GatheringPlan

FURTHEST = timedelta(days=366)


class GatheringForm(forms.Form):
    day = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(
        label=_("Time"),
        input_formats=["%H:%M", "%H.%M", "%H:%M:%S", "%H"],
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    is_weekly = forms.BooleanField(label=_("Every week"), required=False)
    is_tournament = forms.BooleanField(label=_("It is a tournament"), required=False)
    text = forms.CharField(
        label=_("A line to the members"),
        help_text=_("For example “At Grandma's. Bring buns.”"),
        max_length=140,
        required=False,
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if abs(day - timezone.localdate()) > FURTHEST:
            raise forms.ValidationError(_("Choose a day within a year from now."))
        return day

    @property
    def plan(self) -> GatheringPlan:
        data = self.cleaned_data
        zone = ZoneInfo(zone_or_blank(data["time_zone"]) or settings.TIME_ZONE)
        start = datetime.combine(data["day"], data["time"], zone)
        return GatheringPlan(
            start, data["is_weekly"], data["is_tournament"], clean_line(data["text"])
        )
