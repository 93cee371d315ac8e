"""What the organiser settles in the preview, and the games as they then stand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.clubs.rendering import by_name
from games.models import Club, MemberStatus

from . import storing
from .doubts import find_doubts
from .draft import PastDraft, SettledGame
from .reading import MAX_GAMES, too_many_games

LEFT_OUT, SAME_AS = "out", "="
MAX_ASKED = 20  # games with the same doubt
MAX_SAME_AS = 30  # the choices of all names together grow as its square


@dataclass(frozen=True)
class PastPreview:
    games: list[SettledGame]
    repeats: list[bool]  # whether the club has each already
    names: dict[int, str]
    doubts: dict[str, list[SettledGame]]
    fault: str = ""

    @property
    def asked_about(self) -> list[tuple[str, SettledGame]]:
        few = {reason: games for reason, games in self.doubts.items() if len(games) <= MAX_ASKED}
        return [(reason, game) for reason, games in few.items() for game in games]

    @property
    def common_doubts(self) -> list[tuple[str, int]]:
        """Those that are too many to ask about, and more likely the family's way to play."""
        return [(why, len(games)) for why, games in self.doubts.items() if len(games) > MAX_ASKED]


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
        # "Marta" is probably "Märta", unless both are in the file.
        free = (m for pk, m in self.members.items() if pk not in self.matched.values())
        alike = {slugify(member.name): member.pk for member in free if slugify(member.name)}
        for field, name in self.asked.items():
            proposed = alike.get(slugify(name), MemberStatus.ACTIVE)
            same_as = [
                (SAME_AS + other, _("The same as %(name)s") % {"name": other})
                for other in commonest
                if other != name
            ]
            self.fields[field] = forms.ChoiceField(
                label=name,
                widget=forms.Select({"translate": "no"}),
                initial=str(known.get(names.key(name), proposed) or LEFT_OUT),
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
        if self.errors:
            return
        if self.preview.fault:
            raise forms.ValidationError(self.preview.fault)
        if (
            self.club.games.exclude(past_import=None).count() + self.preview.repeats.count(False)
            > MAX_GAMES
        ):
            raise forms.ValidationError(too_many_games())
        answers = [
            self.data.get(f"game{game.number}") for _reason, game in self.preview.asked_about
        ]
        if "agree" in self.data and not all(answers):
            raise forms.ValidationError(_("Choose what to do with each game that is asked about."))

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

    def settle(self, people: Mapping[str, int]) -> list[SettledGame]:
        answers = {field.name: self._answer(field.name) for field in self.questions}
        return self.draft.settle(
            people,
            month_first=answers.get("order") == "month",
            lowest_wins=answers.get("figures") == "lowest",
        )

    def chosen_games(self, people: Mapping[str, int]) -> list[SettledGame]:
        return [g for g in self.settle(people) if self.data.get(f"game{g.number}") != LEFT_OUT]

    @cached_property
    def preview(self) -> PastPreview:
        """The games by the answers so far. Those who will be members have ids below zero."""
        known, new = self.people()
        ids = {name: -n for n, name in enumerate({name for name, _state in new.values()}, start=1)}
        shown = {pk: str(member) for pk, member in self.members.items()}
        shown |= {pk: name for name, pk in ids.items()}
        people = {name: pk for name, pk in known.items() if pk}
        try:
            games = self.settle(people | {old: ids[name] for old, (name, _state) in new.items()})
        except forms.ValidationError as error:
            return PastPreview([], [], shown, {}, error.messages[0])
        stored = storing.stored_games(self.club, games)
        repeats = storing.find_repeats(stored, games)
        doubts = find_doubts(self.club.rules.target, self.draft, games, stored, repeats)
        return PastPreview(games, repeats, shown, doubts)
