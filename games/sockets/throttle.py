"""How many sockets and messages one visitor gets. docs/settings.md states these limits."""

import time

SOCKETS_A_PLAYER = 20
SOCKETS_AN_ADDRESS = 300  # for visitors who are nobody yet, on each process
LONGEST_MESSAGE = 8 * 1024
MESSAGES_A_SECOND, BURST = 50, 250


class Allowance:
    """A bucket that fills at a steady rate."""

    def __init__(self) -> None:
        self.left, self.counted_at = float(BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = min(BURST, self.left + (now - self.counted_at) * MESSAGES_A_SECOND) - 1
        self.counted_at = now
        return self.left >= 0
