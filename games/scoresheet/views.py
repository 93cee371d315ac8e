"""The score sheet. The browser that starts one keeps it; anyone with the link may follow."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits, names
from accounts.forms import NameField
from games.models import Sheet
from games.presenters import options
from games.presenters.choice import number
from games.presenters.sheet import card_pad, sheet_markup
from games.rummy.rules import SEATS
from games.services import sheets
from games.services.refusals import Refused

from .forms import RulesForm
from .setup import form_page

KEPT, MOST_KEPT = "sheets", 20
BLANK_ROWS, BLANK_COLUMNS = 14, 4


class SheetForm(RulesForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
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
            raise forms.ValidationError(_("Give at least two names, and no name twice."))
        super().clean()


class ScoreField(forms.CharField):
    def clean(self, value: Any) -> Any:
        try:
            return sheets.read_score((value or "")[:1000])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class RoundForm(forms.Form):
    def __init__(self, sheet: Sheet, data: Any, scores: list[int]) -> None:
        super().__init__(data, initial={f"score{n}": score for n, score in enumerate(scores, 1)})
        for seat, name in enumerate(sheet.names, start=1):
            widget = forms.TextInput({"autocomplete": "off"})
            self.fields[f"score{seat}"] = ScoreField(label=name, widget=widget)


@form_page
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    form, kept = SheetForm(request.POST or None), request.session.get(KEPT, [])
    if not form.is_valid():
        context = {
            "form": form,
            "sheets": Sheet.objects.filter(code__in=kept).order_by("-changed_at")[:5],
        }
        return render(request, "sheet/start.html", context, status=400 if form.errors else 200)
    limits.SHEETS.spend(limits.address_of(request))
    sheet = Sheet.objects.create(names=form.names, rules_text=form.rules.spelled_out())
    request.session[KEPT] = [sheet.code, *kept][:MOST_KEPT]
    return redirect(sheet)


@form_page
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet, code=code)
    keeper, posted = code in request.session.get(KEPT, []), request.method == "POST"
    if posted and not keeper:
        raise PermissionDenied
    # A round is named, so a double tap writes it once.
    asked = number((request.POST if posted else request.GET).get("round", ""))
    written = sheet.rounds[asked - 1] if asked and asked <= len(sheet.rounds) else []
    round_number = asked if asked and (written or posted) else len(sheet.rounds) + 1
    form = RoundForm(sheet, request.POST if posted else None, written)
    strikes = "strike" in request.POST
    if strikes and number(request.POST["strike"]) != len(sheet.rounds):
        return redirect(sheet)  # a second tap, which would strike out the round after it
    if strikes or form.is_valid():
        try:
            sheets.write_round(
                code, round_number, None if strikes else [*form.cleaned_data.values()]
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(sheet)
    context = {
        "sheet": sheet,
        "scores": sheet_markup(sheet, keeper),
        "preset": options.PRESETS[sheet.rules.preset],
        "form": form if keeper and (written or posted or not sheet.winner) else None,
        "round": round_number,
        "corrects": bool(written),
        "pad": card_pad(sheet.rules),
        "live": "" if keeper else f"/ws{sheet.get_absolute_url()}",
    }
    return render(request, "sheet/page.html", context, status=400 if posted else 200)


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    players = number(request.GET.get("players", ""))
    columns = players if players and players in SEATS else BLANK_COLUMNS
    context = {"columns": range(columns), "rows": range(1, BLANK_ROWS + 1), "counts": SEATS}
    return render(request, "sheet/blank.html", context)
