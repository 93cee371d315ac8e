"""All the code that depends on private parts of daphne and Channels.

pyproject.toml pins both, and tests/games/internals/ tests each override.
"""
