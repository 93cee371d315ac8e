import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.limits import Limit, RateLimited


@pytest.fixture
def eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_requests_at_once_are_all_counted(transactional_db, eager_threads):
    """`make test-postgres` runs this with the database's cache."""
    limit = Limit("test", 200, 60, "Too many")

    def hit_until_refused(_):
        try:
            for allowed in range(limit.maximum + 1):  # noqa: B007
                limit.hit("key")
        except RateLimited:
            return allowed
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(hit_until_refused, range(8))) == limit.maximum
