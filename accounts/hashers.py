import os
from threading import Semaphore

from django.contrib.auth import hashers

_cores = Semaphore(max(1, (os.cpu_count() or 2) - 1))


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Django's own hash, but never on every core at once: one is left for the tables."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _cores:
            return super().encode(password, salt, iterations)
