"""Cards and their notation: `10H`, `JK`, and a laid joker's `JK=7` or `JK=7H`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

SUITS = ("C", "D", "H", "S")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, JACK, KING = 1, 11, 13
HIGH_ACE = 14  # an ace's place in a run when it lies above the king


class Card(NamedTuple):
    """A card. A joker has no rank or suit until it is laid, and no suit in a set."""

    rank: int
    suit: str
    joker: bool = False

    @property
    def held(self) -> "Card":
        """This card as it is in a hand, where a joker stands for nothing."""
        return JOKER if self.joker else self

    def __str__(self) -> str:
        face = RANKS[self.rank - 1] + self.suit if self.rank else ""
        if self.joker:
            return f"JK={face}" if face else "JK"
        return face

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

JOKER = Card(0, "", joker=True)
DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))

_LAID_JOKERS = [Card(rank, suit, True) for suit in ("", *SUITS) for rank in range(ACE, KING + 1)]
_BY_NAME = {str(card): card for card in (*DECK, JOKER, *_LAID_JOKERS)}
_NAMES = {card: name for name, card in _BY_NAME.items()}
# U+FE0E and U+FE0F follow a suit symbol that was typed on a phone.
_AS_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
# As the site shows them, in Swedish too. A rank comes first in a card, or after a joker's "=".
_OTHER_NAMES = {"T": "10", "E": "A", "KN": "J", "D": "Q", "JOKER": "JK", "★": "JK"}
_OTHER_NAME = re.compile(f"(?:^|(?<==))(?:{'|'.join(_OTHER_NAMES)})")


class UnknownCard(ValueError):
    pass


def parse_card(word: str) -> Card:
    card = _BY_NAME.get(word) or _BY_NAME.get(_as_written(word))
    if card is None:
        raise UnknownCard(word)
    return card


def _as_written(word: str) -> str:
    typed = word.upper().translate(_AS_TYPED)
    return _OTHER_NAME.sub(lambda found: _OTHER_NAMES[found[0]], typed)


def parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.replace(",", " ").split()))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(_NAMES.__getitem__, cards))


def without(cards: Cards, removed: Iterable[Card]) -> Cards:
    """`cards` less one copy of each of `removed`. Raises ValueError if one is missing."""
    left = list(cards)
    for card in removed:
        left.remove(card.held)
    return tuple(left)
