"""Setting up a game. A field that is left out takes its default."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.forms import NameField
from accounts.models import User
from games.common import rule_labels
from games.common.errors import ActionError
from games.common.forms import clean_line, level_called
from games.models import Clock, Level
from games.rummy import Rules, Unreadable
from games.rummy.rules import PRESETS, SEATS, resolve
from games.rummy.shuffle import digest
from games.tables import dealing
from games.tables.access import check_account
from games.tables.create import TableSetup

from .saved_rules import LAST_USED, MAX_SAVED

MAIN_OPTIONS = ("target", "whole_pile", "partners")
MAX_RULES_NAME = 40


def number_choice(
    label: Any, counts: Iterable[int], initial: int, **kwargs: Any
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[(count, count) for count in counts],
        coerce=int,
        initial=initial,
        empty_value=initial,  # type: ignore[arg-type]
        required=False,
        widget=forms.RadioSelect,
        **kwargs,
    )


def _preset_values(option: str) -> str:
    """Each preset's value, so that the page can show what "as usual" is."""
    return json.dumps({key: rules.options()[option] for key, rules in PRESETS.items()})


def rule_fields(rules: Rules) -> dict[str, str]:
    return {"preset": rules.preset, **rules.house_rules()}


def linked_rules(query: QueryDict) -> Rules | None:
    """Return the rules that an address names, if it has a preset. Raises Unreadable."""
    if "preset" not in query:
        return None
    options = {name: text for name in rule_labels.OPTIONS if (text := query.get(name))}
    return resolve(query.get("preset", ""), options)


def initial_rules(query: QueryDict, usual: Rules) -> dict[str, str]:
    """Return a form's first values: the rules that its address names, or else the `usual`."""
    with suppress(Unreadable):
        usual = linked_rules(query) or usual
    return rule_fields(usual)


class RulesForm(forms.Form):
    preset = forms.TypedChoiceField(
        label=_("Rules"),
        choices=[(key, preset.name) for key, preset in rule_labels.PRESETS.items()],
        initial="swedish",
        empty_value="swedish",
        required=False,
    )
    save_as = forms.CharField(
        label=_("Save these rules as"),
        max_length=MAX_RULES_NAME,
        required=False,
        help_text=_("For example “Grandma's rules”."),
        # It outlasts a swap of the rules around it, but Back does not bring it back.
        widget=forms.TextInput({"hx-preserve": True, "autocomplete": "off"}),
    )
    rules: Rules
    saving_question = replace_key = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, option in rule_labels.OPTIONS.items():
            self.fields[name] = forms.ChoiceField(
                label=option.name,
                help_text=option.example,
                choices=[("", _("Default")), *option.values.items()],
                required=False,
                widget=forms.Select({"data-usual": _preset_values(name)}),
            )
        target = rule_labels.OPTIONS["target"]
        self.fields["target"] = number_choice(target.name, map(int, target.values), Rules().target)

    @property
    def seat_count(self) -> int:
        raise NotImplementedError

    def keep_all_but_rules(self, data: QueryDict) -> None:
        """Show what `data` has in every field that is not a rule."""
        for name in self.fields.keys() - {"preset", *rule_labels.OPTIONS}:
            value = self.fields[name].widget.value_from_datadict(data, MultiValueDict(), name)
            if value is not None:
                self.initial[name] = value

    def presets(self) -> list[tuple[str, rule_labels.PresetLabel, bool]]:
        chosen = self["preset"].value() or "swedish"
        return [(key, preset, key == chosen) for key, preset in rule_labels.PRESETS.items()]

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in rule_labels.OPTIONS if name not in MAIN_OPTIONS]

    def differences(self) -> list[tuple[Any, Any]]:
        """Return the name and value of each rule but the target that is not as in the preset."""
        usual = PRESETS.get(self["preset"].value() or "", Rules()).options()
        return [
            (option.name, option.values[value])
            for name, option in rule_labels.OPTIONS.items()
            if (value := self[name].value()) in option.values.keys() - {usual[name]}
            if name != "target"
        ]

    def has_house_rules(self) -> bool:
        return any(field.value() or field.errors for field in self.house_rules())

    def check_saving(self, saved: dict[str, Rules]) -> bool:
        """Whether the valid form can go on. If saving would lose a saved set, it asks first."""
        typed = self.cleaned_data["save_as"]
        alike = (name for name in saved if name.casefold() == typed.casefold())
        self.cleaned_data["save_as"] = name = typed if typed in saved else next(alike, typed)
        if self.data.get("unsaved") in (typed, name):
            self.cleaned_data["save_as"] = ""
        elif name and saved.get(name, self.rules) != self.rules:
            # An answer holds only for the set that it was asked about.
            self.replace_key = digest(f"{name}: {saved[name].spelled_out()}")[:16]
            if self.data.get("replace") != self.replace_key:
                question = _("You already have other rules saved as “%(name)s”.")
                self.saving_question = question % {"name": name}
        elif name and name not in saved and len(saved.keys() - {LAST_USED}) >= MAX_SAVED:
            question = _("You can save %(most)d sets of rules. Remove one under Settings first.")
            self.saving_question = question % {"most": MAX_SAVED}
        return not self.saving_question

    def clean_save_as(self) -> str:
        return clean_line(self.cleaned_data["save_as"])

    def clean(self) -> None:
        if self.errors:
            return
        chosen = {name: str(self.cleaned_data[name]) for name in rule_labels.OPTIONS}
        self.rules = resolve(self.cleaned_data["preset"], {k: v for k, v in chosen.items() if v})
        self.clean_seating()

    def clean_seating(self) -> None:
        if not self.rules.can_seat(self.seat_count):
            self.add_error("partners", _("Partners need four, six or eight players."))
        elif not self.rules.can_deal(self.seat_count):
            error = _("That deal would leave fewer than 10 cards in the stock. Deal fewer cards.")
            self.add_error("hand", error)


class LevelField(forms.ChoiceField):
    """Takes a level's name, such as "medium", as well as its number."""

    def to_python(self, value: str | int | None) -> str | int:
        text = str(value or self.initial)
        return level_called(text) or text

    def prepare_value(self, value: str | int | None) -> str | int:
        return self.to_python(value)


class ComputerGameForm(RulesForm):
    opponents = number_choice(
        _("Number of opponents"),
        range(1, SEATS[-1]),
        1,
        help_text=_("With four or more opponents, two decks are used."),
    )
    level = LevelField(choices=Level.choices, initial=Level.MEDIUM, required=False)

    @property
    def seat_count(self) -> int:
        return int(self.cleaned_data["opponents"]) + 1

    @property
    def setup(self) -> TableSetup:
        setup = TableSetup(self.rules, self.seat_count)
        return setup.with_partners() if "with-partner" in self.data else setup

    def clean_seating(self) -> None:
        if "with-partner" in self.data:  # that button holds for one game, whatever the form says
            self.rules = replace(self.rules, partners=False)
        super().clean_seating()


class TableForm(RulesForm):
    seats = number_choice(
        _("Seats"), SEATS, 2, help_text=_("With five or more seats, two decks are used.")
    )

    clock = forms.TypedChoiceField(
        label=_("Clock"), choices=Clock.choices, coerce=int, empty_value=None, required=False
    )
    spectators = forms.ChoiceField(
        label=_("Others may watch"), choices=[("on", _("Yes")), ("off", _("No"))], required=False
    )
    listed = forms.BooleanField(label=_("List the table in the lobby"), required=False)
    rated = forms.BooleanField(label=_("Rated game"), required=False)

    def __init__(self, *args: Any, host: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host, self.is_guest = host, host is None or host.is_guest
        if self.is_guest:
            self.fields["name"] = NameField(required=False)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        moderation.check_name(self.host, name)
        return name

    @property
    def seat_count(self) -> int:
        return int(self.cleaned_data["seats"])

    def other_clocks(self) -> list[tuple[str, str]]:
        """Return the choices but for the two usual ones, which the page offers first."""
        others = (clock for clock in Clock if clock not in (Clock.NONE, Clock.DAY))
        return [(str(clock.value), str(clock.label)) for clock in others]

    @property
    def setup(self) -> TableSetup:
        data = self.cleaned_data
        clock = data["clock"] or (Clock.STEADY if data["listed"] else Clock.NONE)
        spectators = data["spectators"] != "off"
        return TableSetup(
            self.rules, self.seat_count, clock, data["listed"], data["rated"], spectators
        )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        try:
            if not self.errors:
                check_account(self.setup, is_guest=self.is_guest)
        except ActionError as error:
            raise forms.ValidationError(str(error)) from None
        if data.get("listed") and data.get("clock") == Clock.NONE:
            self.add_error("clock", _("A table in the lobby needs a clock."))


def ticket_context() -> dict[str, Any]:
    ticket, commitment = dealing.new_ticket()
    return {"ticket": ticket, "commitment": commitment}
