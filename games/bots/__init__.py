"""Computer players: a SeatView and a seed in, a move out. No Django, no clock, no memory."""

from .levels import LEVELS, advise, choose, warm_up
from .names import NAMES
from .reasons import Advice, Why

__all__ = ["LEVELS", "NAMES", "Advice", "Why", "advise", "choose", "warm_up"]
