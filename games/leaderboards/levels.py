"""A player's level, which follows from their experience points."""

from math import isqrt
from typing import NamedTuple

LEVEL_STEP = 20  # level 2 takes this much, level 3 twice as much more, and so on


class Progress(NamedTuple):
    experience: int

    @property
    def level(self) -> int:
        return (1 + isqrt(1 + 8 * self.experience // LEVEL_STEP)) // 2

    @property
    def to_next_level(self) -> int:
        return _experience_for(self.level + 1) - self.experience

    @property
    def percent(self) -> int:
        """Of the way through this level."""
        gained = self.experience - _experience_for(self.level)
        return 100 * gained // (gained + self.to_next_level)


def _experience_for(level: int) -> int:
    return LEVEL_STEP * level * (level - 1) // 2
