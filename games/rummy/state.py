"""A game as it stands. Everything is immutable, and seats count from 1."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from . import scoring
from .cards import Card, Cards
from .melds import Meld
from .moves import Move
from .rules import Rules


class Step(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


class Gamble(StrEnum):
    WON = "won"
    LOST = "lost"


class Event(NamedTuple):
    """A move as everyone at the table saw it."""

    seat: int
    move: Move
    taken: Cards = ()  # from the pile, the picked card first
    gamble: Gamble | None = None  # how it went, if the take was one


def lost_gambles(history: tuple[Event, ...], seats: int) -> list[int]:
    """Count each seat's lost gambles."""
    losers = [event.seat for event in history if event.gamble is Gamble.LOST]
    return [losers.count(seat) for seat in range(1, seats + 1)]


@dataclass(frozen=True, slots=True)
class Deal:
    """The position that a round starts from."""

    starter: int
    hands: tuple[Cards, ...]
    pile: Cards = ()  # bottom to top
    stock: Cards = ()  # top first
    melds: tuple[Meld, ...] = ()


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    opening_scores: tuple[int, ...]
    results: tuple[tuple[int, ...], ...] = ()  # each finished round's score for each seat
    # The rest is the present round, or the last one once it is over.
    starter: int = 0
    turn: int = 0
    step: Step = Step.OVER
    hands: tuple[Cards, ...] = ()
    pile: Cards = ()
    stock: Cards = ()
    melds: tuple[Meld, ...] = ()
    fresh: Cards = ()  # what the seat on turn drew or took
    owed: frozenset[Card] = frozenset()  # laying any one of these settles the debt
    kept: Card | None = None  # a top card taken for free, which may not be thrown back
    thrower: int | None = None  # whose discard lies on top, while it may still be called
    idle_turns: int = 0
    history: tuple[Event, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.opening_scores)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.opening_scores, *self.results, strict=True)))

    @property
    def round_over(self) -> bool:
        return self.step is Step.OVER

    @property
    def round_number(self) -> int:
        return len(self.results) + (not self.round_over)

    @property
    def winner(self) -> int | None:
        """The seat that has won. Of two partners, it is the lower."""
        if not (self.round_over and self.results):
            return None
        return scoring.winner(self.rules, self.totals)

    def after(self, seat: int) -> int:
        """The next seat clockwise."""
        return seat % self.seats + 1


def new_game(rules: Rules, seats: int) -> Game:
    return Game(rules, (0,) * seats)
