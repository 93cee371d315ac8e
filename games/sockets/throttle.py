"""How many sockets and messages one visitor gets. docs/settings.md states these limits."""

import time

MAX_SOCKETS_PER_PLAYER = 20
MAX_SOCKETS_PER_ADDRESS = 300  # for visitors who are nobody yet, on each process
MAX_MESSAGE_SIZE = 8 * 1024
MESSAGES_PER_SECOND, BURST = 50, 250


class TokenBucket:
    """A bucket that fills at a steady rate."""

    def __init__(self) -> None:
        self.left, self.counted_at = float(BURST), time.monotonic()

    def hit(self) -> bool:
        now = time.monotonic()
        self.left = min(BURST, self.left + (now - self.counted_at) * MESSAGES_PER_SECOND) - 1
        self.counted_at = now
        return self.left >= 0
