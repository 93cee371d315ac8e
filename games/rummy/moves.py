"""The moves and their notation. Melds are numbered from 1."""

import re
from dataclasses import dataclass

from .cards import Card, Cards, UnknownCard, parse_card, parse_cards, write_cards
from .faults import Fault, Unreadable


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Take:
    """`card` and all above it, or the whole pile. `depth` tells twins apart."""

    card: Card | None = None
    depth: int | None = None

    def __str__(self) -> str:
        return f"take {self.card or 'all'}" + ("" if self.depth is None else f" {self.depth}")


@dataclass(frozen=True, slots=True)
class Lay:
    """A new meld."""

    cards: Cards

    def __str__(self) -> str:
        return f"meld {write_cards(self.cards)}"


@dataclass(frozen=True, slots=True)
class Add:
    cards: Cards
    meld: int

    def __str__(self) -> str:
        return f"add {write_cards(self.cards)} to {self.meld}"


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True, slots=True)
class Call:
    card: Card
    meld: int

    def __str__(self) -> str:
        return f"rummy {self.card} to {self.meld}"


@dataclass(frozen=True, slots=True)
class End:
    def __str__(self) -> str:
        return "end"


Move = Draw | Take | Lay | Add | Discard | Call | End

_NUMBER = re.compile("[0-9]{1,40}")


def parse_move(text: str) -> Move:
    try:
        match text.lower().replace(",", " ").split():
            case ["draw"]:
                return Draw()
            case ["take", "all"]:
                return Take()
            case ["take", card]:
                return Take(parse_card(card))
            case ["take", card, depth] if _NUMBER.fullmatch(depth):
                return Take(parse_card(card), int(depth))
            case ["meld", *cards] if cards:
                return Lay(parse_cards(" ".join(cards)))
            case ["add", *cards, "to", meld] if cards and _NUMBER.fullmatch(meld):
                return Add(parse_cards(" ".join(cards)), int(meld))
            case ["discard", card]:
                return Discard(parse_card(card))
            case ["rummy", card, "to", meld] if _NUMBER.fullmatch(meld):
                return Call(parse_card(card), int(meld))
            case ["end"]:
                return End()
    except UnknownCard as word:
        raise Unreadable(Fault.UNKNOWN_CARD, text=str(word).upper()) from None
    raise Unreadable(Fault.UNKNOWN_MOVE, text=text)
