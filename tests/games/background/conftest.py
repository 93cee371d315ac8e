import os
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.utils import timezone

from accounts.models import User
from games.background import backups, nightly
from tests.factories import account
from tests.server import shared_database


@pytest.fixture
def night(transactional_db, monkeypatch, settings, tmp_path):
    """It is time for a backup. Returns the site's admin."""
    settings.DATA = tmp_path / "data"
    settings.DATA.mkdir()
    for name, value in shared_database().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    monkeypatch.setattr(nightly, "NIGHT_HOUR", 0)
    admin = account("Root", is_staff=True, is_superuser=True)
    User.objects.update(date_joined=timezone.now() - timedelta(days=2))
    return admin


@pytest.fixture
def unchecked(monkeypatch):
    """Skips the trial restore, which takes ten seconds, where it is not what is tested."""
    monkeypatch.setattr(nightly, "_check", lambda path: None)


@pytest.fixture
def pings(settings, monkeypatch):
    """The requests that a service for dead machines gets."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(self.path)
            self.send_response(200)
            self.end_headers()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as service:
        Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
        settings.BACKUP_PING = f"http://127.0.0.1:{service.server_port}/key"
        yield received
        service.shutdown()


def put_in_the_folder(name, days_old):
    (path := backups.new_path("").with_name(name)).touch()
    os.utime(path, ((timezone.now() - timedelta(days_old)).timestamp(),) * 2)


def in_the_folder():
    return {path.name for path in backups.folder().iterdir()}
