from tests.games.clubs.conftest import club, family  # noqa: F401
