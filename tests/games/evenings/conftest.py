from tests.games.clubs.conftest import club, family

__all__ = ["club", "family"]
