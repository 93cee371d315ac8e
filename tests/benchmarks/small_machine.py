"""The memory of all the site's processes on one core, from its very first start."""

import asyncio
import os
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from games.models import GameLuck, Review
from games.replay import reviews
from tests.server import ROOT, Server, descendants_of, fetch, wait_until, workers_of

from .rig import Figure, gathered

MOST = 350  # MB
_MAPPING = re.compile(
    r"^\S+ \S+ \S+ \S+ (\d+) .*?^Rss: +(\d+).*?^Pss: +(\d+).*?^Anonymous: +(\d+)", re.M | re.S
)


def megabytes_together(pid):
    """Their PSS as if they were alone, since this process would take a share of each library."""
    shared, largest = Counter(), Counter()
    for process in (pid, *descendants_of(pid)):
        own = Counter()
        with suppress(OSError):  # it has just ended
            for inode, rss, pss, private in _MAPPING.findall(
                Path(f"/proc/{process}/smaps").read_text()
            ):
                if inode == "0":
                    shared[inode] += int(pss)
                else:
                    shared["0"] += int(private)
                    shared[inode] += max(0, int(pss) - int(private))
                    own[inode] += int(rss) - int(private)
        largest |= own
    return (shared | largest).total() / 1024


class Peak(Thread):
    def __init__(self, server):
        super().__init__(daemon=True)
        self.server, self.done, self.samples = server, Event(), []

    def run(self):
        while not self.done.wait(0.2):
            if process := getattr(self.server, "process", None):
                self.samples.append(megabytes_together(process.pid))

    def take(self):
        """The most since it was last taken."""
        wait_until(lambda: self.samples)
        samples, self.samples = self.samples, []
        return max(samples)


async def first_evening(folder, is_smoke):
    """A smoke run has its search compiled, and plays one round."""
    core = str(max(os.sched_getaffinity(0)))
    command = ("taskset", "--cpu-list", core, sys.executable, str(ROOT / "manage.py"))
    env = {} if is_smoke else {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    server = Server(folder / "log", env, command)
    (peak := Peak(server)).start()
    started = time.monotonic()
    with server:
        yield Figure(
            "on one core, a first start answers after", time.monotonic() - started, unit=" s"
        )
        for path in ("/", "/rules/", "/clubs/", "/top/", "/admin/"):
            fetch(server.url + path).read()
        rules, score = "swedish", 480 if is_smoke else 0
        [family] = await gathered([server], 1, people=3, experts=1, rules=rules, score=score)
        await asyncio.to_thread(wait_until, lambda: len(workers_of(server)) == 2, 300)
        yield Figure("and its expert after", time.monotonic() - started, unit=" s")
        yield Figure("the most memory until then, of all its processes", peak.take(), MOST, " MB")
        while await family.come_to_a_move():
            await family.move(as_a_browser=True)
        yield Figure("the same through a game for three and the expert", peak.take(), MOST, " MB")
        reviews.request_review(family.table, 1)
        for model in (GameLuck, Review):
            await asyncio.to_thread(wait_until, model.objects.filter(due_at=None).exists, 600)
        fetch(f"{server.url}{family.table.get_absolute_url()}replay/").read()
        yield Figure("the same through its luck and a review", peak.take(), MOST, " MB")
        if not is_smoke:
            await asyncio.to_thread(wait_until, lambda: len(workers_of(server)) == 2)
            yield Figure("at rest afterwards", megabytes_together(server.process.pid), MOST, " MB")
        await family.close()
    peak.done.set()
    Review.objects.all().delete()  # as a later part counts its own
