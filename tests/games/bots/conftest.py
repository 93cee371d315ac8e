import pytest

from games.bots import expert


@pytest.fixture
def _short_search(monkeypatch):
    """The whole search on fewer deals, for tests that ask the expert hundreds of times."""
    monkeypatch.setattr(expert, "DEALS_AT_A_TIME", 4)
    monkeypatch.setattr(expert, "MOST_PLAYOUTS", 24)
