"""Counting how a player plays, so that what the site says of an opponent can be checked."""

from dataclasses import astuple, dataclass

from games.rummy import Discard, Draw, Lay, Move, SeatView, Take
from games.rummy.judge import depth_of
from games.rummy.legal import lays


@dataclass
class Habits:
    turns: int = 0
    takes: int = 0
    cards_taken: int = 0
    held_back: int = 0  # turns that ended with a meld in hand

    def note(self, view: SeatView, move: Move) -> None:
        self.turns += isinstance(move, Draw | Take)
        if isinstance(move, Take):
            self.takes += 1
            self.cards_taken += depth_of(view.pile, move)
        elif isinstance(move, Discard):
            self.held_back += any(isinstance(lay, Lay) for lay in lays(view))

    def __add__(self, other: "Habits") -> "Habits":
        return Habits(*map(sum, zip(astuple(self), astuple(other), strict=True)))
