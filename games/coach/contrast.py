"""Two moves in one position, and what the rules engine can say of each."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

from games.bots.memory import known_hands, unseen_cards
from games.bots.sight import fits_a_meld
from games.rummy import Add, Card, Cards, Discard, Lay, Move, SeatView, Step, Take
from games.rummy.cards import without
from games.rummy.judge import can_pay
from games.rummy.layouts import Layout, layouts, view_after
from games.rummy.lays import Hand
from games.rummy.scoring import hand_points

from .remarks import Remark, phrase_for
from .sentences import Because


@dataclass(frozen=True)
class Line:
    """A move, and what follows from it this turn. May raise TooManyLayoutsError."""

    view: SeatView
    move: Move

    @cached_property
    def after(self) -> SeatView:
        """A card that is drawn is left out, as the seat could not know it."""
        if isinstance(self.move, Take | Lay | Add):
            return view_after(self.view, self.move)
        if self.discard:
            hand, pile = without(self.view.hand, (self.discard,)), (*self.view.pile, self.discard)
            return replace(self.view, hand=hand, pile=pile)
        return self.view

    @property
    def discard(self) -> Card | None:
        return self.move.card if isinstance(self.move, Discard) else None

    @cached_property
    def layouts(self) -> list[Layout]:
        if isinstance(self.move, Take | Lay | Add):
            return layouts(self.view, self.move)
        if self.discard:
            return [Layout((), 0, self.after.hand)]
        return layouts(replace(self.view, step=Step.PLAY))

    @property
    def most_points(self) -> int:
        return max(layout.points for layout in self.layouts)

    @property
    def least_left(self) -> int:
        return min(hand_points(self.view.rules, layout.left) for layout in self.layouts)

    @property
    def may_go_out(self) -> bool:
        if self.discard:
            return not self.after.hand
        return any(layout.goes_out for layout in self.layouts)

    @property
    def must_go_out(self) -> bool:
        return len(self.after.hand) <= (1 if isinstance(self.move, Lay | Add) else 0)

    def openings(self) -> set[Card]:
        """The cards that others may hold or get, and that fit a meld on the table."""
        held = (cards for seat, cards in self.opponents())
        theirs = {*unseen_cards(self.view), *self.view.pile, *(c for cards in held for c in cards)}
        return {card for card in theirs if not card.joker and fits_a_meld(self.after, card)}

    def opponents(self) -> list[tuple[int, Cards]]:
        """Each with the cards that everyone saw them take."""
        return [pair for pair in enumerate(known_hands(self.view), 1) if pair[0] != self.view.seat]

    def partners_of_discard(self, cards: Cards) -> Cards:
        """Two of `cards` that make a meld with the discard, if there are any."""
        if not self.discard:
            return ()
        wanted = {self.discard}
        pairs = combinations(sorted(cards), 2)
        return next((p for p in pairs if Hand(self.view.rules, (*p, *wanted)).can_meld(wanted)), ())

    def within_reach(self, seat: int | None, hand: Cards) -> set[Card]:
        """The cards of the pile that a seat with this hand could dig for after this move."""
        pile, rules = self.after.pile, self.view.rules
        if rules.whole_pile:  # where nobody digs
            return set()
        melds = self.after.melds if replace(self.after, seat=seat).may_add else ()
        return {
            card
            for place, card in enumerate(pile)
            if can_pay(rules, hand + pile[place:], {card}, melds)
        }


@dataclass(frozen=True)
class Contrast:
    better: Line
    worse: Line

    @property
    def view(self) -> SeatView:
        return self.better.view

    def of_better(self, reason: Because, **values: Any) -> Remark:
        move, other = (phrase_for(self.view, line.move) for line in (self.better, self.worse))
        return Remark(reason, move=move, other=other, **values)

    def of_worse(self, reason: Because, **values: Any) -> Remark:
        return Contrast(self.worse, self.better).of_better(reason, **values)
