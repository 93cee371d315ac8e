from datetime import date
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.clubs.forms import TitleField

from . import files
from .cells import FIRST_YEAR
from .draft import PastDraft


class OldGamesForm(forms.Form):
    file = forms.FileField(
        label=_("A spreadsheet"),
        help_text=_("An .xlsx or .csv file of at most 8 MB."),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    games = forms.CharField(
        label=_("Or type or paste them here"),
        required=False,
        strip=False,  # a header may begin with an empty cell
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file: UploadedFile | None = self.cleaned_data["file"]
        text: str = self.cleaned_data["games"]
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Either choose a file or type the games."))
        reading = files.read_file(file.read()) if file else files.read_text(text)
        self.draft = PastDraft(reading.games, list(dict.fromkeys(reading.unread)))


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not date(FIRST_YEAR, 1, 1) <= value <= timezone.localdate():
            raise forms.ValidationError(_("Choose a day between 1900 and today."))


class DatedSeasonForm(forms.Form):
    season = TitleField(label=_("The season's name"))
    first = DayField(label=_("First day"))
    last = DayField(
        label=_("Last day"), help_text=_("Leave it empty if it goes on."), required=False
    )

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", _("The last day comes before the first."))


class ChampionForm(forms.Form):
    year = forms.IntegerField(label=_("Year"), min_value=FIRST_YEAR)
    name = NameField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = _("Name")
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def clean_year(self) -> int:
        year: int = self.cleaned_data["year"]
        if year > timezone.localdate().year:
            raise forms.ValidationError(_("That year has not come yet."))
        return year
