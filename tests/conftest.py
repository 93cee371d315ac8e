from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings as hypothesis

from . import cast
from .server import Server, free_port, shared_database

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate():
    translation.activate("en")
    cache.clear()


@pytest.fixture
def anna(db):
    return cast.account("Anna")


@pytest.fixture
def bo(db):
    return cast.guest("Bo")


@pytest.fixture
def maja(db):
    return cast.account("Maja")


@pytest.fixture(scope="module")
def module_server(django_db_setup, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "log", shared_database()) as server:
        yield server


@pytest.fixture
def server(module_server, transactional_db):
    """A real server on the test's database. It must log no traceback."""
    already = len(module_server.log.read_text())
    yield module_server
    assert "Traceback" not in module_server.log.read_text()[already:]


@pytest.fixture
def mailbox(settings):
    """What a real SMTP server on loopback receives."""
    received = []

    class Keeper:
        async def handle_DATA(self, server, session, envelope):
            received.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    smtp = Controller(Keeper(), hostname="127.0.0.1", port=free_port())
    smtp.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = smtp.hostname, smtp.port
    settings.SENDS_MAIL = True
    yield received
    smtp.stop()
