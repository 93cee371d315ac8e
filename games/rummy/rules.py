"""The presets and the house rules, resolved to one value for each option."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from .cards import DECK, HIGH_ACE, JOKER, KING, Cards
from .faults import Fault, Unreadable

SEATS = range(2, 9)
SEATS_WITH_SIDES = (4, 6, 8)
SMALLEST_STOCK = 10
IDLE_TURNS = 20  # after so many there is no free card and no gamble, so that every round ends

_SWITCH = {"off": False, "on": True}


def _numbers(*values: int) -> dict[str, Any]:
    return {str(value): value for value in values}


def _words(*values: str) -> dict[str, Any]:
    return {value: value for value in values}


# Each option's values, by the way they are written in a record or a form.
OPTIONS: dict[str, dict[str, Any]] = {
    "target": _numbers(300, 500, 1000),
    "whole_pile": _SWITCH,
    "ace": _words("high_or_low", "low"),
    "values": _words("swedish", "classic", "face"),
    "pile_card": _words("at_once", "this_turn"),
    "rummy_call": _SWITCH,
    "hand": {"auto": None, **_numbers(6, 7, 10, 13)},
    "take_needs_meld": _SWITCH,
    "own_meld_first": _SWITCH,
    "top_card_free": _SWITCH,
    "must_discard": _SWITCH,
    "jokers": _SWITCH,
    "low_ace": _numbers(5, 1),
    "high_ace": _numbers(15, 25),
    "out_bonus": _numbers(0, 25, 50),
    "gamble": _numbers(0, 50, 100),
    "open_first": _SWITCH,
    "partners": _SWITCH,
}


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str = "swedish"
    target: int = 500
    whole_pile: bool = False
    ace: str = "high_or_low"
    values: str = "swedish"
    pile_card: str = "at_once"
    rummy_call: bool = False
    hand: int | None = None
    take_needs_meld: bool = False
    own_meld_first: bool = False
    top_card_free: bool = False
    must_discard: bool = False
    jokers: bool = False
    low_ace: int = 5
    high_ace: int = 15
    out_bonus: int = 0
    gamble: int = 0
    open_first: bool = False
    partners: bool = False

    @property
    def takes_whole_pile(self) -> bool:
        return self.whole_pile or self.gamble > 0

    @property
    def top_of_run(self) -> int:
        return KING if self.ace == "low" else HIGH_ACE

    def deck(self, seats: int) -> Cards:
        """Every card in play, in the order that a shuffle starts from."""
        one = (*DECK, JOKER, JOKER) if self.jokers else DECK
        return one if seats <= 4 else one * 2

    def hand_size(self, seats: int) -> int:
        return self.hand or (13 if seats == 2 else 7)

    def can_deal(self, seats: int) -> bool:
        return len(self.deck(seats)) - seats * self.hand_size(seats) - 1 >= SMALLEST_STOCK

    def can_seat(self, seats: int) -> bool:
        return seats in (SEATS_WITH_SIDES if self.partners else SEATS)

    def side_of(self, seat: int, seats: int) -> tuple[int, ...]:
        """Return a seat together with its partner's, if it has one. The lower comes first."""
        step = seats // 2 if self.partners else seats
        return tuple(range((seat - 1) % step + 1, seats + 1, step))

    def sides(self, seats: int) -> list[tuple[int, ...]]:
        return sorted({self.side_of(seat, seats) for seat in range(1, seats + 1)})

    def options(self) -> dict[str, str]:
        """Every option, as written."""
        return {
            name: next(text for text, value in values.items() if value == getattr(self, name))
            for name, values in OPTIONS.items()
        }

    def house_rules(self) -> dict[str, str]:
        """The options that differ from the preset."""
        usual = PRESETS[self.preset].options()
        return {name: text for name, text in self.options().items() if text != usual[name]}

    def spelled_out(self) -> str:
        """Text that means the same even if the preset is changed later."""
        return _write(self.preset, self.options())

    def __str__(self) -> str:
        return _write(self.preset, self.house_rules())


_NORDIC = Rules("nordic", whole_pile=True, hand=7, take_needs_meld=True, own_meld_first=True)
PRESETS = {
    rules.preset: rules
    for rules in (
        Rules(),
        Rules("classic", ace="low", values="classic", pile_card="this_turn", rummy_call=True),
        _NORDIC,
        replace(_NORDIC, preset="chansa", gamble=50),
        Rules(
            "american",
            values="face",
            pile_card="this_turn",
            rummy_call=True,
            top_card_free=True,
            jokers=True,
            low_ace=1,
        ),
    )
}


def _write(preset: str, options: Mapping[str, str]) -> str:
    return ", ".join([preset, *(f"{name}={text}" for name, text in options.items())])


def resolve(preset: str, options: Mapping[str, str]) -> Rules:
    if preset not in PRESETS:
        raise Unreadable(Fault.UNKNOWN_PRESET, text=preset, choices=", ".join(PRESETS))
    for name, text in options.items():
        if name not in OPTIONS:
            raise Unreadable(Fault.UNKNOWN_OPTION, text=name)
        if text not in OPTIONS[name]:
            choices = ", ".join(OPTIONS[name])
            raise Unreadable(Fault.UNKNOWN_VALUE, text=text, option=name, choices=choices)
    return replace(PRESETS[preset], **{name: OPTIONS[name][text] for name, text in options.items()})


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read `classic, target=300`. The preset may be left out."""
    tight = "=".join(part.strip() for part in text.lower().split("="))
    words = tight.replace(",", " ").split()
    preset = words.pop(0) if words and "=" not in words[0] else "swedish"
    options: dict[str, str] = {}
    for word in words:
        name, _, value = word.partition("=")
        if options.setdefault(name, value) != value:
            raise Unreadable(Fault.GIVEN_TWICE, text=name)
    return resolve(preset, options)
