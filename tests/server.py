"""A real `spelbordet serve` on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).parent.parent
fetch = build_opener(ProxyHandler({})).open


def wait_until(condition, seconds=60):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def shared_database():
    """The environment in which another process uses this test's database and secret key."""
    db = connection.settings_dict
    url = f"sqlite:///{db['NAME']}"
    if connection.vendor == "postgresql":
        url = f"postgres://{db['USER']}:{quote(db['PASSWORD'])}@{db['HOST']}:{db['PORT']}/{db['NAME']}"
    return {"DATABASE_URL": url, "SPELBORDET_DATA": str(settings.DATA)}


class Server:
    def __init__(self, log, env, command=(sys.executable, str(ROOT / "manage.py")), cwd=None):
        self.log, self.command, self.cwd, self.port = log, command, cwd, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "DJANGO_SETTINGS_MODULE": "spelbordet.settings", **env}

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port)],
                env=self.env,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        wait_until(self.is_healthy)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            with fetch(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
