"""A round as it lies before one viewer. The macros in templates/board/parts.jinja draw this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from games.rummy import Add, Card, Draw, Lay, Meld, Move, SeatView
from games.rummy.scoring import laid_points
from games.rummy.state import lost_gambles
from games.tables.state import SeatState

from .controls import target_melds
from .pieces import LaidMeld, Middle, OwnHand, Plate, TurnedPile
from .players import Players
from .selection import NO_SELECTION, Selection, selection_for_move
from .turns import NewCards, Turn, new_cards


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
        return [self._plate(number, latest.get(number, ())) for number in self.others]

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
    def middle(self) -> Middle:
        view, takeable, picked = self.view, tuple(self.takeable), self.selection.depth
        return Middle(view.stock_size, self.is_stock_lit, view.pile, takeable, picked, self._turned)

    @property
    def _turned(self) -> TurnedPile | None:
        view = self.view
        for seat, move, taken, gamble in reversed(view.history if view.rules.gamble else ()):
            if gamble:
                return TurnedPile(self.players[seat - 1], gamble, len(taken), view.rules.gamble)
            if not isinstance(move, Lay | Add):
                break
        return None

    @property
    def hand(self) -> OwnHand:
        view = self.view
        return OwnHand(view.rules, view.hand, view.fresh, self.owed, self.selection.cards)

    @cached_property
    def _laid_points(self) -> list[int]:
        view = self.view
        points = laid_points(view.rules, view.melds, view.seats)
        for index, lost in enumerate(lost_gambles(view.history, view.seats)):
            points[index] -= lost * view.rules.gamble
        return points

    @cached_property
    def _new_cards(self) -> NewCards:
        return new_cards(self.view, self.turns)

    def _plate(self, number: int, last_turn: Turn = ()) -> Plate:
        index, seat = number - 1, self.seats[number - 1]
        seat = self.seats[seat.holder - 1] if seat.holder else seat
        is_away = not (seat.connected or seat.level)
        return Plate(
            player=self.players[index],
            total=self.view.totals[index],
            laid=self._laid_points[index],
            hand_size=self.view.hand_sizes[index],
            absence="stand-in" if seat.stand_in else "away" if is_away else "",
            on_turn=number == self.view.turn,
            last_turn=last_turn,
            look_url=self.look_url,
        )

    def _meld(self, number: int, meld: Meld) -> LaidMeld:
        scorers = tuple(self.players[seat - 1] for seat in meld.scorers)
        new = tuple(card for laid_on, card in self._new_cards if laid_on == number)
        owner, is_lit = self.players[meld.owner - 1], number in self.lit_melds
        return LaidMeld(number, owner, meld.cards, scorers, new, is_lit)
