"""The questions, and the rules that a set of answers leads to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rummy import Rules
from games.rummy.rules import PRESETS, resolve

UNKNOWN = "unknown"
NONE = "none"  # sent with the ticks, so that a question with none ticked has an answer

Answers = Mapping[str, Sequence[str]]  # by each question's key


class Choice(NamedTuple):
    text: StrOrPromise
    options: dict[str, str]


class Question(NamedTuple):
    key: str
    text: StrOrPromise
    choices: dict[str, Choice]
    cards: str = ""  # for its picture
    # Where any number can be ticked, these options hold until a tick changes them.
    unticked: dict[str, str] | None = None

    def accepts(self, answer: Sequence[str]) -> bool:
        if self.unticked is not None and answer and set(answer) <= {NONE, *self.choices}:
            return True
        return answer[-1:] == [UNKNOWN] or (len(answer) == 1 and answer[0] in self.choices)

    def options_for(self, answer: Sequence[str]) -> dict[str, str]:
        if UNKNOWN in answer:
            return {}
        options = dict(self.unticked or {})
        for key in self.choices.keys() & answer:
            options |= self.choices[key].options
        return options


_PLAIN_TAKE = {"take_needs_meld": "off", "open_first": "off", "top_card_free": "off"}

PILE = Question(
    "pile",
    _("Can you see all the cards in the discard pile?"),
    {
        "spread": Choice(_("Yes, they are spread out"), {"gamble": "0"}),
        "stacked": Choice(_("No, only the top one"), {"gamble": "50", "whole_pile": "on"}),
    },
    "JD 7H 2D KS",
)
PRICE = Question(
    "price",
    _("What does it cost to take the pile if you can use none of its cards?"),
    {
        "50": Choice(_("50 points"), {"gamble": "50"}),
        "100": Choice(_("100 points"), {"gamble": "100"}),
    },
)
DEPTH = Question(
    "depth",
    _("You want the 7♥ in this discard pile. Which cards do you take?"),
    {
        "dig": Choice(_("The 7♥ and those on top of it"), {"whole_pile": "off"}),
        "all": Choice(_("The whole pile"), {"whole_pile": "on"}),
    },
    "JD 7H 2D KS",
)
LATER = (
    Question(
        "take",
        _("When may you take from the discard pile?"),
        {
            "any": Choice(_("When we can lay the card out, on any meld or a new one"), _PLAIN_TAKE),
            "new": Choice(
                _("Only when the card makes a new meld"), _PLAIN_TAKE | {"take_needs_meld": "on"}
            ),
            "opened": Choice(
                _("Only after laying out a meld from the hand"), _PLAIN_TAKE | {"open_first": "on"}
            ),
            "top": Choice(
                _("The top card at any time, even just to keep it"),
                _PLAIN_TAKE | {"top_card_free": "on"},
            ),
        },
    ),
    Question(
        "add",
        _("This run is someone else's, and you have laid out nothing. May you add your 7♠?"),
        {
            "yes": Choice(_("Yes"), {"own_meld_first": "off"}),
            "no": Choice(_("No, we need a meld of our own first"), {"own_meld_first": "on"}),
        },
        "4S 5S 6S",
    ),
    Question(
        "values",
        _("What is this run worth?"),
        {
            "swedish": Choice(_("20 points: 5, 5 and 10"), {"values": "swedish"}),
            "classic": Choice(_("15 points: 5 for each card"), {"values": "classic"}),
            "face": Choice(_("27 points: 8, 9 and 10"), {"values": "face"}),
        },
        "8H 9H 10H",
    ),
    Question(
        "ace",
        _("Is queen, king, ace a run?"),
        {
            "15": Choice(
                _("Yes, and the ace is worth 15"), {"ace": "high_or_low", "high_ace": "15"}
            ),
            "25": Choice(
                _("Yes, and the ace is worth 25"), {"ace": "high_or_low", "high_ace": "25"}
            ),
            "low": Choice(_("No, the ace only goes below the two"), {"ace": "low"}),
        },
        "QD KD AD",
    ),
    Question(
        "hand",
        _("How many cards do you deal to each player?"),
        {
            "auto": Choice(_("Seven, but thirteen when two play"), {"hand": "auto"}),
            "7": Choice(_("Always seven"), {"hand": "7"}),
            "6": Choice(_("Six"), {"hand": "6"}),
            "10": Choice(_("Ten"), {"hand": "10"}),
        },
    ),
    Question(
        "extras",
        _("Do you play with any of these?"),
        {
            "jokers": Choice(_("Jokers"), {"jokers": "on"}),
            "call": Choice(_("Anyone may call a discard that fits a meld"), {"rummy_call": "on"}),
            "discard": Choice(_("Your last card must be a discard"), {"must_discard": "on"}),
            "bonus": Choice(_("Going out gives 25 points extra"), {"out_bonus": "25"}),
            "partners": Choice(_("We play in pairs"), {"partners": "on"}),
        },
        unticked={
            **dict.fromkeys(("jokers", "rummy_call", "must_discard", "partners"), "off"),
            "out_bonus": "0",
        },
    ),
)


def questions_for(answers: Answers) -> tuple[Question, ...]:
    is_stacked = "stacked" in answers.get(PILE.key, ())
    return PILE, PRICE if is_stacked else DEPTH, *LATER


def rules_for(answers: Answers) -> Rules:
    """Return the preset that is nearest to the answers, changed where they differ from it."""
    options: dict[str, str] = {}
    for question in questions_for(answers):
        options |= question.options_for(answers[question.key])
    return min((resolve(preset, options) for preset in PRESETS), key=_distance)


def _distance(rules: Rules) -> tuple[int, bool]:
    """Of two presets that are equally near, the one with the same kind of pile is the nearer."""
    return len(rules.house_rules()), bool(rules.gamble) != bool(PRESETS[rules.preset].gamble)
