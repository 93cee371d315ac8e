"""A real `spelbordet serve` on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.models import Heartbeat, Process

from .services import free_port, is_listening, wait_until

__all__ = ["POSTING", "ROOT", "Server", "fetch", "free_port", "shared_database", "wait_until"]

ROOT = Path(__file__).parent.parent
POSTING = {
    "Cookie": f"csrftoken={'x' * 32}",
    "X-CSRFToken": "x" * 32,
    "Content-Type": "application/x-www-form-urlencoded",
}
fetch = build_opener(ProxyHandler({})).open


def shared_database():
    """The environment in which another process uses this test's database and secret key."""
    db = connection.settings_dict
    url = f"sqlite:///{db['NAME']}"
    if connection.vendor == "postgresql":
        url = f"postgres://{db['USER']}:{quote(db['PASSWORD'])}@{db['HOST']}:{db['PORT']}/{db['NAME']}"
    return {"DATABASE_URL": url, "SPELBORDET_DATA": str(settings.DATA)}


def empty_site(folder):
    """The environment of a new site, on the kind of database that the tests run on."""
    env = {"SPELBORDET_DATA": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    if connection.vendor == "postgresql":
        connection.cursor().execute(f'CREATE DATABASE "{folder.name}"')
        env["DATABASE_URL"] = (
            f"{shared_database()['DATABASE_URL'].rpartition('/')[0]}/{folder.name}"
        )
    return env


class Server:
    def __init__(self, log, env, command=(sys.executable, str(ROOT / "manage.py")), cwd=None):
        self.log, self.command, self.cwd, self.port = log, command, cwd, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "DJANGO_SETTINGS_MODULE": "spelbordet.settings", **env}
        del self.env["DJANGO_ALLOW_ASYNC_UNSAFE"]

    def arguments(self):
        return ["serve", "--port", str(self.port)]

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *self.arguments()],
                env=self.env,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
                start_new_session=True,  # as a service, or busy tests would leave its expert no CPU
            )
        wait_until(self._is_up)
        return self

    def _is_up(self):
        asked_at = timezone.now()
        if not is_listening(self.port):
            self.down_until = asked_at
        return self.is_healthy()

    def post(self, path, session, headers=(), **fields):
        headers = POSTING | dict(headers) | {"Cookie": f"{POSTING['Cookie']}; sessionid={session}"}
        return fetch(Request(self.url + path, urlencode(fields).encode(), headers))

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

    @contextmanager
    def down(self):
        """Kills a server that many tests share, and starts it again after the block."""
        self.kill()
        try:
            yield
        finally:
            self.start()
            self.row = Process.objects.latest("beat_at")

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


def spelbordet(*arguments, timeout=120, **env):
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "spelbordet.settings", **env}
    del env["DJANGO_ALLOW_ASYNC_UNSAFE"]
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=timeout)


@contextmanager
def server_for_many_tests(django_db_blocker, tmp_path_factory, module="spelbordet.settings", **env):
    env |= shared_database() | {"DJANGO_SETTINGS_MODULE": module}
    with Server(tmp_path_factory.mktemp("server") / "log", env) as server:
        with django_db_blocker.unblock():
            server.row = Process.objects.latest("beat_at")
        yield server
    with django_db_blocker.unblock():
        for model in (Process, Heartbeat):
            model.objects.all().delete()


def children_of(pid):
    children = []
    for task in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):  # the thread has just ended
            children += map(int, (task / "children").read_text().split())
    return children


def descendants_of(pid):
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def workers_of(server):
    """The searching ones are forked by a child of the server's."""
    children = children_of(server.process.pid)
    forked = [w for pid in children if b"forkserver" in command_of(pid) for w in children_of(pid)]
    # The first fork ends at once. A worker has a second thread, which watches the server.
    at_work = [pid for pid in forked if len(list(Path(f"/proc/{pid}/task").glob("*"))) > 1]
    return [pid for pid in children if b"spawn_main" in command_of(pid)] + at_work


def kill_workers_until(server, logged):
    def has_logged():
        workers = workers_of(server)
        if logged in server.log.read_text():
            return True
        for worker in workers:
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)
        return False

    wait_until(has_logged)


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:  # it has just ended
        return b""
