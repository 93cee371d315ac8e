from itertools import product
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.forms import NameField
from accounts.models import User
from games.common.forms import clean_line
from games.common.lengths import LENGTHS
from games.lobby.forms import RulesForm
from games.models import Club
from games.rummy.rules import SEATS, SEATS_WITH_SIDES


class TitleField(forms.CharField):
    """The name of a club, a season or an evening."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=60, **options)

    def to_python(self, value: str | None) -> str:
        return clean_line(value or "")


class ClubForm(RulesForm):
    club = TitleField(label=_("The club's name"), help_text=_("For example “The Sunday table”."))

    def __init__(self, *args: Any, founder: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.founder = founder
        del self.fields["save_as"]
        if founder is None or founder.is_guest:
            self.fields["name"] = NameField(required=not (founder and founder.name))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        moderation.check_name(self.founder, name)
        return name

    @property
    def seat_count(self) -> int:
        """The rules must do for a table of four, which an evening has."""
        return 4


class ClubSettingsForm(ClubForm):
    handicap = forms.BooleanField(
        label=_("Play with a handicap"),
        required=False,
        help_text=_(
            "Those who have scored less in their last games start with some points, so that "
            "anyone can win. It holds for games to a target, but not at tournaments."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("name", None)


class ClubSeasonForm(forms.Form):
    season = TitleField(label=_("The season's name"))


class ClubSheetForm(forms.Form):
    member = forms.TypedMultipleChoiceField(
        label=_("Who is playing?"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    # The ticked members as they sit, which static/js/clubs/seating.js fills in.
    order = forms.CharField(required=False, widget=forms.HiddenInput)
    dealer = forms.TypedChoiceField(
        label=_("Who deals first?"),
        coerce=int,
        required=False,
        widget=forms.Select({"translate": "no"}),
    )

    length = forms.TypedChoiceField(
        label=_("This game is played"),
        choices=lambda: [(value, str(length)) for value, length in LENGTHS.items()],
        coerce=LENGTHS.__getitem__,
        empty_value=None,
        required=False,
    )
    friendly = forms.BooleanField(label=_("A friendly, which does not count"), required=False)

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["length"] = club.rules.target
        members = sorted(club.members.active(), key=lambda member: member.name.casefold())
        choices = [(member.pk, member.name) for member in members]
        self.fields["member"].choices = choices  # type: ignore[attr-defined]
        self.fields["dealer"].choices = [("", _("The first player")), *choices]  # type: ignore[attr-defined]
        self.side_count = min(len(members), SEATS[-1]) // 2 if club.rules.partners else 0
        for side, place in product(range(1, self.side_count + 1), (1, 2)):
            self.fields[f"side{side}-{place}"] = forms.TypedChoiceField(
                label=_("Player %(number)d") % {"number": place},
                choices=[("", "–"), *choices],
                coerce=int,
                required=False,
            )

    @property
    def has_partners(self) -> bool:
        return self.side_count > 1 and "partners" in self.data

    def sides(self) -> list[list[forms.BoundField]]:
        numbers = range(1, self.side_count + 1) if self.side_count > 1 else ()
        return [[self[f"side{side}-{place}"] for place in (1, 2)] for side in numbers]

    def clean_member(self) -> list[int]:
        member_ids = list(dict.fromkeys(self.cleaned_data["member"]))
        if len(member_ids) not in SEATS and not self.has_partners:
            raise forms.ValidationError(_("Tick two to eight players."))
        return member_ids

    def clean(self) -> None:
        """Put the members as they sit, from the first dealer. Partners sit opposite."""
        if self.errors:
            return
        if self.has_partners:
            sides = ([self.cleaned_data[field.name] for field in side] for side in self.sides())
            seated = [pk for row in zip(*filter(any, sides), strict=True) for pk in row]
            if not all(seated) or len(set(seated)) < max(len(seated), SEATS_WITH_SIDES[0]):
                raise forms.ValidationError(
                    _("Choose two sides or more, with two players on each.")
                )
        else:
            turns = {pk: turn for turn, pk in enumerate(self.cleaned_data["order"].split())}
            seated = sorted(
                self.cleaned_data["member"], key=lambda pk: turns.get(str(pk), len(turns))
            )
        if (dealer := self.cleaned_data["dealer"] or seated[0]) not in seated:
            raise forms.ValidationError({"dealer": _("Choose one of those who play.")})
        first = seated.index(dealer)
        self.cleaned_data["member"] = seated[first:] + seated[:first]
