"""The machine has a full disk, one core to give, or kills a worker."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from django.db import connection

from accounts.models import User
from games.background import analysis
from games.models import Review, Study
from games.replay import reviews
from games.workers import pools
from tests.factories import account, session_key
from tests.server import ROOT, command_of, fetch, kill_workers_until, wait_until


def test_a_full_disk_is_named_and_pages_can_still_be_read(small_disk, serve, bo):
    if connection.vendor != "sqlite":
        pytest.skip("the server writes the database itself only on SQLite")
    guest, admin = map(session_key, [bo, account("Root", is_staff=True, is_superuser=True)])
    User.objects.update(language="sv")  # so that each page has something to note
    connection.cursor().execute("VACUUM INTO %s", [str(small_disk / "site")])
    server = serve(DATABASE_URL=f"sqlite:///{small_disk}/site")

    def read(path, session):
        request = Request(server.url + path, headers={"Cookie": f"sessionid={session}"})
        return fetch(request).read().decode()

    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(8 * 2**20))
    wait_until(lambda: "cannot use the database: the disk is full" in server.log.read_text())
    with pytest.raises(HTTPError, match="503") as failing:
        read("/healthz", "")
    assert failing.value.read() == b"failing: the disk is full\n"
    for path in ("/", "/rules/", "/top/", "/privacy/"):
        assert "</html>" in read(path, guest)
    assert "The disk is full" in read("/admin/", admin)
    (small_disk / "filler").unlink()
    wait_until(server.is_healthy)


def test_a_review_goes_on_at_once_when_its_worker_is_killed(serve):
    server, record = serve(), (ROOT / "tests/fixtures/0.3/chansa.txt").read_text()
    reviews.request_review(Study.objects.create(text=record), 1)
    kill_workers_until(server, "worker died")
    judged = len(Review.objects.get().verdicts)
    patience = reviews.LEASE.total_seconds() / 2
    wait_until(lambda: len(Review.objects.get().verdicts) > judged, patience)


def test_the_coachs_worker_ends_when_it_has_nothing_to_do(compiled_expert, monkeypatch):
    async def until_it_has_ended():
        worker = await pools.analysis.run(os.getpid)
        loop = asyncio.create_task(analysis.run())
        await asyncio.to_thread(wait_until, lambda: not command_of(worker))
        loop.cancel()

    async def find_no_work(claim):
        return None

    monkeypatch.setattr(analysis, "IDLE_TIMEOUT", 0)
    monkeypatch.setattr(analysis, "in_background_thread", find_no_work)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, until_it_has_ended()).result()


def test_with_one_core_of_eight_there_is_one_expert_which_waits_for_nobody():
    program = """
import os, django
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
os.cpu_count = lambda: 8
django.setup()
from accounts import hashers
from games.workers import pools
print(hashers._cores._value, pools.expert.count, pools.expert.niceness)
"""
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "spelbordet.settings"}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=env)
    assert printed == b"1 1 0\n"
