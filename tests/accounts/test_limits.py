import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches
from django.db import connection

from accounts.limits import Limit, RateLimited


@pytest.fixture
def eager_threads(monkeypatch):
    """Other threads get their turn just after each read of the cache."""
    backend = type(caches["default"])
    get = backend.get

    def get_and_yield(*args, **kwargs):
        value = get(*args, **kwargs)
        time.sleep(0)
        return value

    monkeypatch.setattr(backend, "get", get_and_yield)


def test_requests_at_once_are_all_counted(transactional_db, eager_threads):
    """`make test-postgres` runs this with the database's cache."""
    limit = Limit("test", 40, 60, "Too many")

    def is_allowed(_):
        try:
            limit.hit("key")
        except RateLimited:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(is_allowed, range(2 * limit.maximum))) == limit.maximum
