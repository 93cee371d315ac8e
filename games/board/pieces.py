"""The pieces of a board. Each is a plain value, so `jinja.render_piece` can keep its markup."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.cards import Face, face, in_hand_order
from games.rummy import Card, Cards, Gamble, Rules
from games.rummy.cards import write_cards
from games.rummy.lays import Hand
from games.rummy.stacked import FACE_DOWN

from .players import Player
from .turns import Turn, in_brief


class Plate(NamedTuple):
    """What is shown of a seat beside its name."""

    player: Player
    total: int
    laid: int  # points in this round, less any fines
    hand_size: int
    absence: str  # "stand-in", "away" or ""
    on_turn: bool
    last_turn: Turn
    look_url: str  # where a tap on it is sent

    @property
    def holds(self) -> str:
        text = ngettext("%(holds)s card", "%(holds)s cards", self.hand_size)
        return text % {"holds": self.hand_size}

    @property
    def last_turn_in_brief(self) -> str:
        return in_brief(self.last_turn) if self.last_turn else ""


class LaidCard(NamedTuple):
    face: Face
    label: str
    is_new: bool
    added_by: Player | None  # if another than the meld's owner scores it


class LaidMeld(NamedTuple):
    number: int
    owner: Player
    cards: Cards
    scorers: tuple[Player, ...]  # of each card
    new: Cards  # laid since the viewer's last turn
    is_lit: bool

    @property
    def shown(self) -> list[LaidCard]:
        shown = []
        for card, scorer in zip(self.cards, self.scorers, strict=True):
            label, added_by = face(card).spoken, None if scorer == self.owner else scorer
            if added_by:
                label = _("%(card)s, added by %(name)s") % {"card": label, "name": added_by.name}
            if card in self.new:
                label = _("%(card)s, new") % {"card": label}
            shown.append(LaidCard(face(card), label, card in self.new, added_by))
        return shown


class PileCard(NamedTuple):
    face: Face
    depth: int
    is_lit: bool
    is_taken: bool


class TurnedPile(NamedTuple):
    """How a gamble went. It lies in the pile's place until the next discard."""

    player: Player
    gamble: Gamble
    size: int
    price: int

    @property
    def heading(self) -> str:
        if self.gamble is Gamble.WON:
            return _("It paid off!")
        return _("No luck: −%(points)s") % {"points": self.price}

    @property
    def line(self) -> str:
        if self.player.is_viewer:
            text = ngettext(
                "You gambled on one card.", "You gambled on %(count)s cards.", self.size
            )
        else:
            text = ngettext(
                "%(name)s gambled on one card.", "%(name)s gambled on %(count)s cards.", self.size
            )
        return text % {"name": self.player.name, "count": self.size}


class Middle(NamedTuple):
    """The stock and the discard pile."""

    stock_size: int
    is_stock_lit: bool
    pile: Cards
    takeable: tuple[int, ...]  # depths in the pile
    picked: int  # the depth that the viewer has tapped, or 0
    turned: TurnedPile | None = None

    @property
    def stock_label(self) -> str:
        size = self.stock_size
        return ngettext("Stock, %(stock)s card", "Stock, %(stock)s cards", size) % {"stock": size}

    @property
    def stack_label(self) -> str:
        """The number of cards in the discard pile, if some are covered."""
        size = len(self.pile) if FACE_DOWN in self.pile else 0
        text = ngettext("%(holds)s card", "%(holds)s cards", size)
        return text % {"holds": size} if size else ""

    @property
    def shown(self) -> list[PileCard]:
        """The discard pile, from the bottom. Of a stack, the top card stands for all."""
        if FACE_DOWN in self.pile:
            depth = min(self.takeable, default=len(self.pile))
            return [PileCard(face(self.pile[-1]), depth, bool(self.takeable), bool(self.picked))]
        lit = (self.picked,) if self.picked else self.takeable
        depths = range(len(self.pile), 0, -1)
        return [
            PileCard(face(card), depth, depth in lit, depth <= self.picked)
            for card, depth in zip(self.pile, depths, strict=True)
        ]


class HandCard(NamedTuple):
    face: Face
    copy: int  # 2 for the second of two equal cards
    is_fresh: bool
    is_owed: bool
    is_ticked: bool


class OwnHand(NamedTuple):
    rules: Rules
    cards: Cards
    fresh: Cards
    owed: frozenset[Card]
    ticked: Cards

    @property
    def shown(self) -> list[HandCard]:
        shown, seen = [], list[Card]()
        for card in in_hand_order(self.cards):
            seen.append(card)
            copy = seen.count(card)
            is_fresh = copy <= self.fresh.count(card)
            is_owed = is_fresh and self.owed == {card}
            is_ticked = copy <= self.ticked.count(card)
            shown.append(HandCard(face(card), copy, is_fresh, is_owed, is_ticked))
        return shown

    @property
    def groups(self) -> str:
        """Melds that share no card, the longest first, such as `7H 8H 9H,2C 2D 2S`, to sort by."""
        left, groups = Counter(card for card in self.cards if not card.joker), []
        for meld in sorted(Hand(self.rules, tuple(left)).new_melds(), key=len, reverse=True):
            if all(left[card] for card in meld):
                left.subtract(meld)
                groups.append(write_cards(meld))
        return ",".join(groups)
