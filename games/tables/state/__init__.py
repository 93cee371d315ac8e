"""A read-only copy of all that pages show of a table. It is what a broadcast carries."""

from .building import build_state, load_newer_state
from .parts import SeatState, TableState
from .sending import broadcast_state, state_from_broadcast

__all__ = [
    "SeatState",
    "TableState",
    "broadcast_state",
    "build_state",
    "load_newer_state",
    "state_from_broadcast",
]
