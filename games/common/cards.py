"""Cards as they are shown and named. static/css/cards.css draws a face from `data-card`."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.rummy import Card, Cards

from .markup import join_markup

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
_SUIT_ORDER = ("C", "D", "S", "H", "")  # black and red by turns


class Face(NamedTuple):
    """How a card is shown in one language."""

    code: str  # such as 10H, or JK for any joker
    stands_for: str  # the code of the card that a joker is laid as
    corner: str  # its rank, as a letter or a number
    short: str  # such as 10♥
    spoken: str  # such as "ten of hearts"
    picture: SafeString


def face(card: Card) -> Face:
    """Return the card's face in the active language."""
    return _face(card, get_language())


def in_hand_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))


def pictures(cards: Iterable[Card]) -> SafeString:
    return join_markup(face(card).picture for card in cards)


def mention(cards: Cards) -> SafeString:
    """Name cards within a sentence: as symbols to the eye, and in words to a screen reader."""
    faces = [face(card) for card in cards]
    names, symbols = ", ".join(f.spoken for f in faces), " ".join(f.short for f in faces)
    return format_html('<span translate="no" role="img" aria-label="{}">{}</span>', names, symbols)


@cache  # there are some hundred cards, and a table shows forty of them to each seat
def _face(card: Card, language: str) -> Face:
    corner = _corner(card)
    short = corner + SYMBOLS[card.suit]
    if card.joker:
        short = _("joker") + (f"={short}" if card.rank else "")
    stands_for = "" if card == card.held else str(card._replace(joker=False))
    plain = Face(str(card.held), stands_for, corner, short, _spoken(card), SafeString())
    picture = render_to_string("common/card.html", {"card": plain}).strip()
    return plain._replace(picture=SafeString(picture))


def _corner(card: Card) -> str:
    letters = {
        0: "★",
        1: pgettext("ace", "A"),
        11: pgettext("jack", "J"),
        12: pgettext("queen", "Q"),
        13: pgettext("king", "K"),
    }
    return letters.get(card.rank, str(card.rank))


def _spoken(card: Card) -> str:
    if not card.rank:
        return _("joker")
    ranks = (
        *(_("ace"), _("two"), _("three"), _("four"), _("five"), _("six"), _("seven")),
        *(_("eight"), _("nine"), _("ten"), _("jack"), _("queen"), _("king")),
    )
    suits = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
    name = ranks[card.rank - 1]
    if card.suit:
        name = _("%(rank)s of %(suit)s") % {"rank": name, "suit": suits[card.suit]}
    return _("joker as %(card)s") % {"card": name} if card.joker else name
