"""A round as it lies before one viewer. The macros in templates/board/parts.jinja draw this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.cards import Face, face, in_hand_order
from games.rummy import Card, Draw, Meld, Move, SeatView
from games.rummy.cards import write_cards
from games.rummy.lays import Hand
from games.rummy.scoring import laid_points
from games.tables.state import SeatState

from .controls import target_melds
from .players import Player, Players
from .selection import NO_SELECTION, Selection, selection_for_move
from .turns import NewCards, Turn, in_brief, new_cards


class Plate(NamedTuple):
    """What is shown of a seat beside its name."""

    player: Player
    total: int
    laid: int  # points in this round
    hand_size: int
    absence: str  # "stand-in", "away" or ""
    on_turn: bool
    last_turn: str

    @property
    def holds(self) -> str:
        text = ngettext("%(holds)s card", "%(holds)s cards", self.hand_size)
        return text % {"holds": self.hand_size}


class LaidCard(NamedTuple):
    face: Face
    label: str
    is_new: bool
    added_by: Player | None  # if another than the meld's owner scores it


class LaidMeld(NamedTuple):
    number: int
    owner: Player
    cards: list[LaidCard]
    is_lit: bool


class PileCard(NamedTuple):
    face: Face
    depth: int
    is_lit: bool
    is_taken: bool


class HandCard(NamedTuple):
    face: Face
    copy: int  # 2 for the second of two equal cards
    is_fresh: bool
    is_owed: bool
    is_ticked: bool


@dataclass
class Board:
    view: SeatView
    seats: tuple[SeatState, ...]
    players: Players
    selection: Selection = NO_SELECTION
    lit_melds: frozenset[int] = frozenset()
    is_stock_lit: bool = False
    # Only for a round that is being played:
    takeable: Sequence[int] = ()  # depths in the pile
    owed: frozenset[Card] = frozenset()
    turns: Sequence[Turn] = ()
    look_url: str = ""  # where a tap on a plate is sent

    @classmethod
    def picking_out(
        cls, move: Move | None, view: SeatView, seats: tuple[SeatState, ...], players: Players
    ) -> Self:
        """Return a board on which the cards of one move are lifted, and its target is lit."""
        if move is None:
            return cls(view, seats, players)
        selection, lit_melds = selection_for_move(view, move), target_melds([move])
        return cls(view, seats, players, selection, lit_melds, is_stock_lit=move == Draw())

    @property
    def others(self) -> list[int]:
        """The other seats' numbers, clockwise from the viewer's."""
        own = self.view.seat or 0
        return [*range(own + 1, self.view.seats + 1), *range(1, own)]

    @property
    def plates(self) -> list[Plate]:
        latest = {turn[0].seat: turn for turn in self.turns}
        return [self._plate(number, latest.get(number)) for number in self.others]

    @property
    def own_plate(self) -> Plate | None:
        return self._plate(self.view.seat) if self.view.seat else None

    def melds_of(self, seat: int | None) -> list[LaidMeld]:
        return [
            self._meld(number, meld)
            for number, meld in enumerate(self.view.melds, start=1)
            if meld.owner == seat
        ]

    @property
    def stock_label(self) -> str:
        size = self.view.stock_size
        return ngettext("Stock, %(stock)s card", "Stock, %(stock)s cards", size) % {"stock": size}

    @property
    def pile(self) -> list[PileCard]:
        """The discard pile, from the bottom."""
        picked = self.selection.depth
        lit = [picked] if picked else self.takeable
        depths = range(len(self.view.pile), 0, -1)
        return [
            PileCard(face(card), depth, depth in lit, depth <= picked)
            for card, depth in zip(self.view.pile, depths, strict=True)
        ]

    @property
    def hand(self) -> list[HandCard]:
        cards, seen = [], list[Card]()
        for card in in_hand_order(self.view.hand):
            seen.append(card)
            copy = seen.count(card)
            is_fresh = copy <= self.view.fresh.count(card)
            is_owed = is_fresh and self.owed == {card}
            is_ticked = copy <= self.selection.cards.count(card)
            cards.append(HandCard(face(card), copy, is_fresh, is_owed, is_ticked))
        return cards

    @property
    def melds_in_hand(self) -> str:
        """Melds that share no card, the longest first, such as `7H 8H 9H,2C 2D 2S`, to sort by."""
        left, groups = Counter(card for card in self.view.hand if not card.joker), []
        for meld in sorted(Hand(self.view.rules, tuple(left)).new_melds(), key=len, reverse=True):
            if all(left[card] for card in meld):
                left.subtract(meld)
                groups.append(write_cards(meld))
        return ",".join(groups)

    @cached_property
    def _laid_points(self) -> list[int]:
        return laid_points(self.view.rules, self.view.melds, self.view.seats)

    @cached_property
    def _new_cards(self) -> NewCards:
        return new_cards(self.view, self.turns)

    def _plate(self, number: int, last_turn: Turn | None = None) -> Plate:
        index, seat = number - 1, self.seats[number - 1]
        is_away = not (seat.connected or seat.level)
        return Plate(
            player=self.players[index],
            total=self.view.totals[index],
            laid=self._laid_points[index],
            hand_size=self.view.hand_sizes[index],
            absence="stand-in" if seat.stand_in else "away" if is_away else "",
            on_turn=number == self.view.turn,
            last_turn=in_brief(last_turn) if last_turn else "",
        )

    def _meld(self, number: int, meld: Meld) -> LaidMeld:
        cards = []
        for card, scorer in zip(meld.cards, meld.scorers, strict=True):
            shown, is_new = face(card), (number, card) in self._new_cards
            added_by = None if scorer == meld.owner else self.players[scorer - 1]
            label = shown.spoken
            if added_by:
                label = _("%(card)s, added by %(name)s") % {"card": label, "name": added_by.name}
            if is_new:
                label = _("%(card)s, new") % {"card": label}
            cards.append(LaidCard(shown, label, is_new, added_by))
        return LaidMeld(number, self.players[meld.owner - 1], cards, number in self.lit_melds)
