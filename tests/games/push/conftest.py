from datetime import UTC, datetime

import pytest

from games.push import outbox
from tests.factories import client_of
from tests.games.tables.conftest import wait  # noqa: F401
from tests.push_service import running_push_service

NOON = datetime(2027, 3, 24, 11, tzinfo=UTC)  # in Sweden, four days before summer time


@pytest.fixture(scope="package")
def running_service(tmp_path_factory):
    with running_push_service(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture
def service(running_service, settings, monkeypatch):
    settings.PUSH_HOSTS = [running_service.host]
    for name, value in running_service.env.items():
        monkeypatch.setenv(name, value)
    return running_service


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


@pytest.fixture
def subscribe(service):
    """Turns notices on in a browser of the user's, and returns its device at the service."""

    def subscribe(user, client=None, time_zone="Europe/Stockholm"):
        device = service.new_device()
        device.client = client or client_of(user)
        fields = {"endpoint": device.endpoint, **device.keys, "time_zone": time_zone}
        assert device.client.post("/notices/on/", fields).status_code == 204
        return device

    return subscribe


@pytest.fixture
def send(time_machine):
    """Lets some time pass, and does what the periodic job would."""

    def send(seconds=5):
        time_machine.shift(seconds)
        while outbox.has_due():
            outbox.send_due()

    return send
