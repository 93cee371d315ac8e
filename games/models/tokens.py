"""Random codes and seeds."""

import secrets

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another


def new_code() -> str:
    """79 random bits, since knowing a table's address is enough to join it."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(16))


def new_seed() -> str:
    return secrets.token_hex(32)
