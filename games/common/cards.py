"""Cards as markup and in words. static/css/cards.css draws a face from `data-card`."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rummy import Card, Cards

from .markup import cache_per_language, join_markup

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
_SUIT_ORDER = ("C", "D", "S", "H", "")  # black and red by turns


def in_hand_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))


@cache_per_language(512)
def corner_index(card: Card) -> str:
    letters = {
        0: "★",
        1: pgettext("ace", "A"),
        11: pgettext("jack", "J"),
        12: pgettext("queen", "Q"),
        13: pgettext("king", "K"),
    }
    return letters.get(card.rank, str(card.rank))


@cache_per_language(512)
def short(card: Card) -> str:
    if card.joker:
        return _("joker") + (f"={corner_index(card)}{SYMBOLS[card.suit]}" if card.rank else "")
    return corner_index(card) + SYMBOLS[card.suit]


@cache_per_language(512)
def spoken(card: Card) -> str:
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


@cache_per_language(1024)
def mention(cards: Cards) -> SafeString:
    """Cards within a sentence: symbols to the eye, names to a screen reader."""
    names, symbols = ", ".join(map(spoken, cards)), " ".join(map(short, cards))
    return format_html('<span role="img" aria-label="{}">{}</span>', names, symbols)


@cache_per_language(512)
def face(card: Card) -> SafeString:
    return format_html(
        '<i {} role="img" aria-label="{}">{}</i>',
        _card_attributes(card),
        spoken(card),
        corner_index(card),
    )


def faces(cards: Iterable[Card]) -> SafeString:
    return join_markup(map(face, cards))


@cache_per_language(512)
def laid_face(card: Card, is_new: bool) -> SafeString:
    if not is_new:
        return face(card)
    return format_html(
        '<i {} class="new" role="img" aria-label="{}">{}</i>',
        *(_card_attributes(card), _("%(card)s, new") % {"card": spoken(card)}, corner_index(card)),
    )


@cache_per_language(2048)
def added_face(card: Card, is_new: bool, seat: int, mark: str, name: str) -> SafeString:
    """A card on someone else's meld, with the mark of the seat that scores it."""
    label = _("%(card)s, added by %(name)s") % {"card": spoken(card), "name": name}
    if is_new:
        label = _("%(card)s, new") % {"card": label}
    return format_html(
        '<i {}{} role="img" aria-label="{}">{}<b data-s="{}">{}</b></i>',
        *(_card_attributes(card), _classes(new=is_new), label, corner_index(card), seat, mark),
    )


@cache_per_language(1024)
def pile_card(card: Card, depth: int, lit: bool, taken: bool) -> SafeString:
    label = _("%(card)s, can be taken") % {"card": spoken(card)} if lit else spoken(card)
    return format_html(
        '<button name="pick" value="{}" {}{} aria-label="{}">{}</button>',
        *(depth, _card_attributes(card), _classes(lit=lit, taken=taken), label, corner_index(card)),
    )


@cache_per_language(2048)
def hand_card(card: Card, copy: int, fresh: bool, owed: bool, ticked: bool) -> SafeString:
    label = spoken(card)
    if owed:
        label = _("%(card)s, must be laid out") % {"card": label}
    elif fresh:
        label = _("%(card)s, new") % {"card": label}
    return format_html(
        '<label id="c{}-{}" {}{}><input type="checkbox" name="card" value="{}" aria-label="{}"{}>'
        "{}</label>",
        *(copy, card, _card_attributes(card), _classes(fresh=fresh, owed=owed)),
        *(card, label, " checked" * ticked, corner_index(card)),
    )


def _card_attributes(card: Card) -> SafeString:
    stands_for = f' data-as="{card._replace(joker=False)}"' if card != card.held else ""
    return SafeString(f'data-card="{card.held}"{stands_for}')


def _classes(**wanted: bool) -> SafeString:
    names = " ".join(name for name, on in wanted.items() if on)
    return SafeString(f' class="{names}"' if names else "")
