"""Which puzzles a player has chosen to practise: one kind, other rules, or their misses."""

from dataclasses import asdict, dataclass

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.coach.puzzle_kinds import LABELS
from games.common.rule_labels import PRESETS

from .book import Puzzle, all_puzzles

CHOSEN = "puzzle_practice"  # in the session, so that "Next puzzle" keeps to it
MORE_SEATS = "more-seats"
KINDS = [(kind, _(label)) for kind, label in LABELS.items()]


@dataclass(frozen=True)
class PuzzleChoice:
    kind: str = ""  # or any
    game: str = ""  # a preset or MORE_SEATS, or else Swedish rules for two
    misses: bool = False  # of any game

    @property
    def url(self) -> str:
        query = urlencode({name: value for name, value in asdict(self).items() if value})
        return reverse("puzzles") + (f"?{query}" if query else "")

    def puzzles(self, player: User | None) -> list[Puzzle]:
        missed = set(misses_of(player)) if self.misses else None
        return [
            puzzle
            for puzzle in all_puzzles().values()
            if self.kind in ("", puzzle.kind)
            and (self.game == _game_of(puzzle) if missed is None else puzzle.number in missed)
        ]


class PuzzleChoiceForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind of puzzle"),
        choices=[("", _("All kinds")), *KINDS],
        widget=forms.RadioSelect,
        required=False,
    )
    game = forms.ChoiceField(
        label=_("Rules"),
        choices=[
            ("", _("Femhundra for two")),
            (MORE_SEATS, _("Femhundra for three or four")),
            ("classic", PRESETS["classic"].name),
            ("chansa", PRESETS["chansa"].name),
        ],
        widget=forms.RadioSelect,
        required=False,
    )
    misses = forms.BooleanField(required=False)


def choose(request: HttpRequest) -> PuzzleChoice:
    """Return and remember what the address asks for. What it cannot mean is left out."""
    form = PuzzleChoiceForm(request.GET)
    form.is_valid()
    practice = PuzzleChoice(**form.cleaned_data)
    if practice != chosen(request):
        request.session[CHOSEN] = asdict(practice)
    return practice


def chosen(request: HttpRequest) -> PuzzleChoice:
    return PuzzleChoice(**request.session.get(CHOSEN, {}))


def misses_of(player: User | None) -> list[int]:
    """Return the puzzles that a player has missed and not solved since, the oldest first."""
    if player is None:
        return []
    missed = player.puzzle_attempts.filter(solved=False, solved_later=False)
    return [*missed.order_by("pk").values_list("puzzle", flat=True)]


def _game_of(puzzle: Puzzle) -> str:
    if puzzle.seats > 2:
        return MORE_SEATS
    return "" if puzzle.rules == "swedish" else puzzle.rules
