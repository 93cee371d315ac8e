from threading import Semaphore

from django.contrib.auth import hashers
from loky import cpu_count

_cores = Semaphore(max(1, cpu_count() - 1))


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Django's own hash, but never on every core at once: one is left for the tables."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _cores:
            return super().encode(password, salt, iterations)
