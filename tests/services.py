"""A PostgreSQL and a Redis on loopback, for one test process or benchmark."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

running = {}


def wait_until(condition, seconds=90):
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


def is_listening(port, host="127.0.0.1"):
    try:
        socket.create_connection((host, port)).close()
    except OSError:
        return False
    return True


class Postgres:
    def __init__(self):
        self.folder, self.port = tempfile.mkdtemp(prefix="spelbordet-pg-"), free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run(
            "initdb",
            "--username=postgres",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )

    def run(self, program, *arguments):
        debian = max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=program)
        command = [debian, "--pgdata", self.folder, *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -k {self.folder} -h 127.0.0.1"
        self.run("pg_ctl", "start", "--wait", "--options", options, "--log", f"{self.folder}/log")

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


def start_all():
    """Starts both until this process ends, and returns the environment that uses them."""
    running.update(postgres=Postgres(), redis=Redis())
    atexit.register(shutil.rmtree, running["postgres"].folder, ignore_errors=True)
    for service in running.values():
        service.start()
        atexit.register(service.stop)
    return {"DATABASE_URL": running["postgres"].url, "REDIS_URL": running["redis"].url}
