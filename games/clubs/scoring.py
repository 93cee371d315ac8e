"""How a league counts. Pure functions of the results.

It builds on a player's share of a game: the part of their opponents that they beat. It averages
a half at a table of any size.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from games.models.club_game import WHOLE_GAME

WHOLE = 840  # half an opponent is a whole number of these, with up to seven opponents
STARTING_GAMES = 3  # imagined, at a half each, so that one lucky game tops no league
ENOUGH_GAMES = 10  # for a place in the league, however much the others play


class LeagueTally(NamedTuple):
    member: int
    games: int
    wins: int
    weight: int
    shares: int  # each times its game's weight

    @property
    def score(self) -> float:
        """In per cent, rounded half up as it is shown, so that equal figures are a tie."""
        imagined = STARTING_GAMES * WHOLE_GAME
        shares = Fraction(self.shares, WHOLE) + Fraction(imagined, 2)
        return floor(1000 * shares / (self.weight + imagined) + Fraction(1, 2)) / 10


def weight(deals: int | None, deals_played: int) -> int:
    """Return what a game weighs: less than a whole one, if it was set to a few `deals`."""
    return min(deals_played, WHOLE_GAME) if deals else WHOLE_GAME


def places(keys: Sequence[Any]) -> list[int]:
    """The lowest key comes first, and equal keys share a place."""
    return [1 + sum(other < key for other in keys) for key in keys]


def share(place: int, all_places: Sequence[int]) -> int:
    """A tie counts as half an opponent beaten."""
    halves = sum((other > place) + (other >= place) for other in all_places) - 1
    return WHOLE * halves // (2 * (len(all_places) - 1))


def games_needed(tallies: Iterable[LeagueTally]) -> int:
    """A quarter as many as the busiest member has played."""
    return min(ENOUGH_GAMES, -(-max((tally.games for tally in tallies), default=0) // 4))


def league(tallies: Sequence[LeagueTally]) -> list[tuple[int | None, LeagueTally]]:
    """Each with their place. Those with too few games for one come last."""
    needed = games_needed(tallies)
    ordered = sorted(tallies, key=lambda t: (t.games < needed, -t.score, -t.wins, t.member))
    placed = places([(-t.score, -t.wins) for t in ordered if t.games >= needed])
    return list(zip([*placed, *[None] * (len(ordered) - len(placed))], ordered, strict=True))
