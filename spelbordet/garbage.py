"""Garbage collection in the server. A full collection stops every table, for up to 0.4 seconds."""

import gc
from time import monotonic

# At the default of 700, every move pays for collections. Much higher, and closed sockets pile up.
YOUNG, MIDDLE, FULL = 3000, 3, 5
NEVER = 2**31 - 1
FULL_INTERVAL = 30  # seconds, at least

_next_full_at = 0.0


def tune() -> None:
    gc.freeze()  # so that collections skip what was imported
    gc.set_threshold(YOUNG, MIDDLE, FULL)
    gc.callbacks.append(space_out)


def space_out(phase: str, info: dict[str, int]) -> None:
    """Or one person's export or long record would start a full collection every few seconds."""
    global _next_full_at
    if info["generation"] == 2:
        _next_full_at = monotonic() + FULL_INTERVAL
    gc.set_threshold(YOUNG, MIDDLE, NEVER if monotonic() < _next_full_at else FULL)
