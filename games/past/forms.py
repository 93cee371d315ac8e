from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from games.clubs.forms import TitleField
from games.clubs.rendering import by_name
from games.models import Club, MemberStatus

from . import files, storing
from .cells import FIRST_YEAR
from .draft import PastDraft, SettledGame, Who
from .reading import MAX_GAMES, too_many_games

LEFT_OUT, SAME_AS = "out", "="
MAX_SAME_AS = 30  # the choices of all names together grow as its square


class OldGamesForm(forms.Form):
    file = forms.FileField(
        label=_("A spreadsheet"),
        help_text=_("An .xlsx or .csv file of at most 8 MB."),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    games = forms.CharField(
        label=_("Or type games, or paste cells"),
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


class SettlingForm(forms.Form):
    """What the preview asks: who each name is, and how to read what can be read in two ways."""

    def __init__(self, *args: Any, club: Club, draft: PastDraft, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club, self.draft = club, draft
        self.members = {member.pk: member for member in by_name(club.members.all())}
        self._add_questions()
        self.questions = list(self)
        self._add_names()

    def _add_questions(self) -> None:
        if game := self.draft.unclear_date:
            days = [date_format(day, "j F Y") for day in game.date if day]
            self.fields["order"] = forms.ChoiceField(
                label=_("%(where)s: which day is this?") % {"where": game.where},
                choices=list(zip(("day", "month"), days, strict=True)),
                widget=forms.RadioSelect,
            )
        if self.draft.has_small_figures:
            self.fields["figures"] = forms.ChoiceField(
                label=_("These figures are too small to be totals. Who won?"),
                choices=[("lowest", _("The lowest")), ("highest", _("The highest"))],
                widget=forms.RadioSelect,
            )

    def _add_names(self) -> None:
        """Ask about each name that is not a member's own."""
        known = storing.known_names(self.club)
        own = {pk: names.key(member.name) for pk, member in self.members.items()}
        self.matched = {
            name: pk
            for name in self.draft.names
            if (pk := known.get(names.key(name))) and own.get(pk) == names.key(name)
        }
        unknown = [name for name, _n in self.draft.names.most_common() if name not in self.matched]
        commonest = [name for name in unknown if names.key(name) not in known][:MAX_SAME_AS]
        # By a name's place in the draft, so that a member who joins meanwhile moves no answer.
        numbers = {name: number for number, name in enumerate(self.draft.names)}
        self.asked = {f"who{numbers[name]}": name for name in unknown}
        for field, name in self.asked.items():
            same_as = [
                (SAME_AS + other, _("The same as %(name)s") % {"name": other})
                for other in commonest
                if other != name
            ]
            self.fields[field] = forms.ChoiceField(
                label=name,
                initial=str(known.get(names.key(name), MemberStatus.ACTIVE) or LEFT_OUT),
                choices=[
                    (MemberStatus.ACTIVE, _("A new member")),
                    (MemberStatus.LEFT, _("Someone who no longer plays")),
                    *((pk, str(member)) for pk, member in self.members.items()),
                    *same_as,
                    (LEFT_OUT, _("Leave this name out")),
                ],
            )

    def name_fields(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[field], self.draft.names[name]) for field, name in self.asked.items()]

    def clean(self) -> None:
        for field in self.asked:
            if self._follow(self._answer(field))[1].startswith(SAME_AS):
                self.add_error(field, _("Say who that other name is."))
        if not self.errors:
            new = self.preview()[1].count(False)
            if self.club.games.exclude(past_import=None).count() + new > MAX_GAMES:
                raise forms.ValidationError(too_many_games())

    def _answer(self, field: str) -> str:
        """Return the answer that was sent, or else the one that the form proposes."""
        sent = self.cleaned_data.get(field) if self.is_bound else None
        return str(sent or self.fields[field].initial or "")

    def _follow(self, answer: str, name: str = "") -> tuple[str, str]:
        """Return the name and the answer that "The same as" leads to."""
        for field, other in self.asked.items():
            if answer == SAME_AS + other:
                return other, self._answer(field)
        return name, answer

    def people(self) -> tuple[dict[str, int | None], dict[str, tuple[str, MemberStatus]]]:
        """Return the names that are members' or are left out, and those that will be members."""
        known: dict[str, int | None] = dict(self.matched)
        new = {}
        for field, written in self.asked.items():
            name, answer = self._follow(self._answer(field), written)
            if answer in MemberStatus.values:
                new[written] = name, MemberStatus(answer)
            else:
                known[written] = int(answer) if answer.isdigit() else None
        return known, new

    def settle(self, people: Mapping[str, Who]) -> list[SettledGame[Who]]:
        answers = {field.name: self._answer(field.name) for field in self.questions}
        return self.draft.settle(
            people,
            month_first=answers.get("order") == "month",
            lowest_wins=answers.get("figures") == "lowest",
        )

    def preview(self) -> tuple[list[SettledGame[int]], list[bool]]:
        """Return the games, and which of them the club has. New members get ids below zero."""
        known, new = self.people()
        ids = {name: -n for n, name in enumerate({name for name, _state in new.values()}, start=1)}
        self.shown_as = {pk: str(m) for pk, m in self.members.items()} | {
            n: name for name, n in ids.items()
        }
        people = {name: pk for name, pk in known.items() if pk}
        games = self.settle(people | {written: ids[name] for written, (name, _s) in new.items()})
        return games, storing.find_repeats(self.club, games)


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
