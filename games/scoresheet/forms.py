from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts import names
from accounts.forms import NameField
from games.common.errors import ActionError
from games.lobby.forms import RulesForm
from games.models import Sheet
from games.rummy.rules import SEATS

from .scores import parse_score


class SheetForm(RulesForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["save_as"]
        for seat in range(1, SEATS[-1] + 1):
            self.fields[f"name{seat}"] = field = NameField(required=False)
            field.label = _("Player %(number)d") % {"number": seat}
            field.widget.attrs["autocomplete"] = "off"

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(1, SEATS[-1] + 1)]

    @property
    def names(self) -> list[str]:
        return [name for field in self.name_fields() if (name := self.cleaned_data.get(field.name))]

    @property
    def seat_count(self) -> int:
        return len(self.names)

    def clean(self) -> None:
        if not self.errors and len({*map(names.key, self.names)}) < max(self.seat_count, SEATS[0]):
            raise forms.ValidationError(_("Enter at least two names, all different."))
        super().clean()


class ScoreField(forms.CharField):
    def clean(self, value: Any) -> Any:
        if not self.required and (value or "").strip() in ("", "-", "–"):
            return None
        try:
            return parse_score((value or "")[:1000])
        except ActionError as error:
            raise forms.ValidationError(str(error)) from None


class RoundForm(forms.Form):
    def __init__(self, sheet: Sheet, data: Any, scores: list[int | None]) -> None:
        super().__init__(data, initial={f"score{n}": score for n, score in enumerate(scores, 1)})
        for seat, name in enumerate(sheet.display_names, start=1):
            field = ScoreField(label=name, widget=forms.TextInput({"autocomplete": "off"}))
            if seat in sheet.dropped_out or scores[seat - 1 : seat] == [None]:
                field.required = False
                field.help_text = _(
                    "Has dropped out. Leave this blank for a deal that they missed."
                )
            self.fields[f"score{seat}"] = field
