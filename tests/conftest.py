import fcntl
import subprocess
from pathlib import Path

import pytest
from django.core.cache import caches
from django.utils import timezone, translation
from hypothesis import settings as hypothesis

from games import bots
from games.coach.luck import luck_of_rounds
from games.models import Connection, Process
from games.rummy.record import read_record
from tests.mail_server import smtp_server
from tests.positions import TWO_ROUNDS

from . import factories, services
from .server import free_port, server_for_many_tests
from .services import wait_until

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate(request):
    translation.activate("en")
    if services.running:  # the caches are then in the database
        has_fixture = {"db", "transactional_db"} & set(request.fixturenames)
        if not (has_fixture or request.node.get_closest_marker("django_db")):
            return
        request.getfixturevalue("_django_db_helper")
    for cache in caches.all():
        cache.clear()


@pytest.fixture(scope="session")
def compiled_expert():
    """Compiles the expert's search and the luck to disk, so that a worker only has to load them."""
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # or every test process would compile it at once
        bots.warm_up()
        luck_of_rounds(read_record(TWO_ROUNDS))


EARLY = ("tests/life/", "tests/test_installed.py")


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL only database tests run, and only there those of many processes."""

    def belongs(item):
        if not services.running:
            return not item.get_closest_marker("many_processes")
        return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(
            item.fixturenames
        )

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    # The long files that come last would leave one process running alone at the end.
    items[:] = sorted(filter(belongs, items), key=lambda item: not item.nodeid.startswith(EARLY))


@pytest.fixture
def anna(db):
    return factories.account("Anna")


@pytest.fixture
def bo(db):
    return factories.guest("Bo")


@pytest.fixture
def maja(db):
    return factories.account("Maja")


@pytest.fixture(scope="module")
def server_settings():
    return "spelbordet.settings"


@pytest.fixture(scope="module")
def module_server(
    server_settings, compiled_expert, django_db_setup, django_db_blocker, tmp_path_factory
):
    with server_for_many_tests(django_db_blocker, tmp_path_factory, server_settings) as server:
        yield server


@pytest.fixture
def server(module_server, transactional_db):
    """A real server on the test's database. It must log no traceback."""
    # The last test's flush took the server's row, and a server that misses it drops its sockets.
    module_server.row.beat_at = timezone.now()
    Process.objects.bulk_create([module_server.row], ignore_conflicts=True)
    assert module_server.is_healthy()
    already = len(module_server.log.read_text())
    yield module_server
    wait_until(lambda: not Connection.objects.filter(process=module_server.row.name).exists())
    assert "Traceback" not in module_server.log.read_text()[already:]


@pytest.fixture
def mailbox(settings):
    """What a real SMTP server on loopback receives."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.SENDS_MAIL = True
    with smtp_server(settings.EMAIL_PORT) as received:
        yield received


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]).returncode:
        pytest.skip("only root can make a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)
