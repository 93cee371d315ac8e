"""The levels' ratings, and a player's from their games against them. It is on Elo's scale."""

from collections.abc import Sequence
from math import exp, fsum
from operator import mul
from typing import NamedTuple

# Each step is 400 * log10(wins / losses) of a level against the one below, in the arena.
LEVEL_RATINGS = (800, 950, 1170, 1300, 1460, 1650, 1880, 2090)
START, SPREAD = 1300, 450  # what is believed of a new player
LAST_GAMES, FADING = 50, 0.95  # a game weighs that much of the next, as people get better
SETTLED_AFTER = 5  # games

_CANDIDATES = range(0, 2601, 25)


class LevelResult(NamedTuple):
    level: int
    won: bool


def estimate(results: Sequence[LevelResult]) -> int:
    """Return the mean of the ratings that could have given these results, oldest first."""
    latest = results[::-1][:LAST_GAMES]
    likelihoods = []
    for rating in _CANDIDATES:
        likelihood = exp(-(((rating - START) / SPREAD) ** 2) / 2)
        for age, (level, won) in enumerate(latest):
            chance = 1 / (1 + 10 ** ((LEVEL_RATINGS[level - 1] - rating) / 400))
            likelihood *= (chance if won else 1 - chance) ** (FADING**age)
        likelihoods.append(likelihood)
    return round(fsum(map(mul, _CANDIDATES, likelihoods)) / fsum(likelihoods))


def even_level(rating: int) -> int:
    """Return the level that gives the most even game."""
    return 1 + min(range(len(LEVEL_RATINGS)), key=lambda index: abs(LEVEL_RATINGS[index] - rating))
