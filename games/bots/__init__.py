"""Computer players: a SeatView and a seed in, a move out. No Django, no clock, no memory."""

from .levels import LEVELS, choose, level_named, warm_up
from .names import NAMES

__all__ = ["LEVELS", "NAMES", "choose", "level_named", "warm_up"]
