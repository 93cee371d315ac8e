"""What the benchmarks share: figures, a process's CPU and memory, and tables that play."""

import asyncio
import http.client
import json
import re
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from websockets.asyncio.client import connect

from accounts.models import User
from games import bots, rummy
from games.tables import create, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests.factories import fresh

TIMEOUT = 30
NAMES, _NUMBERS = ("Anna", "Bo", "Cleo", "Dan"), count(1)
_VERSION = re.compile(r'<div id="table"[^>]* data-version="(\d+)"')


class Figure(NamedTuple):
    name: str
    value: float
    most: float | None = None  # the target, if it has one
    unit: str = ""

    @property
    def misses(self):
        return self.most is not None and self.value > self.most

    def __str__(self):
        verdict = "MISSED" if self.misses else "ok"
        target = "" if self.most is None else f"at most {self.most:g}{self.unit}: {verdict}"
        return f"{self.name:72}{f'{self.value:.2f}{self.unit}':>12}  {target}"


def cpu(process):
    """Seconds, over all its threads, from Linux's clock for another process."""
    return time.clock_gettime((~process.pid << 3) | 2)


def megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def workers_of(pid):
    return [
        c
        for task in Path(f"/proc/{pid}/task").iterdir()
        for c in (task / "children").read_text().split()
    ]


def cpu_a_page(process, port, path, cookie, times, status=200):
    page = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    before = cpu(process)
    for _ in range(times):
        page.request("GET", path, headers={"Cookie": cookie})
        response = page.getresponse()
        response.read()
        assert response.status == status, (path, response.status)
    page.close()
    return (cpu(process) - before) / times


def session_of(guest):
    session = SessionStore()
    session["guest"] = guest.pk
    session.create()
    return session.session_key


class Party:
    """A table of people on sockets. They know the deal from the database and play as `medium`."""

    @transaction.atomic
    def __init__(self, people=4, experts=0, rules="swedish, target=1000", score=0):
        # Names differ from table to table, or the tables would share their cached markup.
        guests = [User.objects.create_guest(f"{name} {next(_NUMBERS)}") for name in NAMES[:people]]
        self.sessions = [session_of(guest) for guest in guests]
        setup = TableSetup(rummy.parse_rules(rules), people + experts)
        with locked_table(create.create_table(guests[0], setup).pk) as self.table:
            self.table.hold(rummy.Game(setup.rules, (score,) * setup.seats))
            for guest in guests[1:]:
                joining.sit_down(self.table, guest, guest.name)
            create.fill_and_deal(self.table, "expert")
        self.game, self.version = self.table.game, self.table.version
        self.sizes = []

    async def connect(self, servers):
        self.sockets, self.seen, self.news = [], [0] * len(self.sessions), asyncio.Event()
        for index, session in enumerate(self.sessions):
            url = f"ws://127.0.0.1:{servers[index % len(servers)].port}/ws/t/{self.table.code}/"
            headers = {"Cookie": f"sessionid={session}"}
            options = {"proxy": None, "ping_interval": None, "open_timeout": TIMEOUT}
            self.sockets.append(await connect(url, additional_headers=headers, **options))
        self.readers = [
            asyncio.create_task(self._read(index)) for index in range(len(self.sockets))
        ]
        await self.until_all_see(self.version)

    async def close(self):
        for socket in self.sockets:
            await socket.close()
        await asyncio.gather(*self.readers)

    async def _read(self, index):
        async for frame in self.sockets[index]:
            if found := _VERSION.match(frame):
                if int(found[1]) > self.seen[index]:
                    self.sizes.append(len(frame.encode()))
                self.seen[index] = int(found[1])
                self.news.set()

    async def until_all_see(self, version):
        async with asyncio.timeout(TIMEOUT):
            while min(self.seen) < version:
                self.news.clear()
                await self.news.wait()

    async def move(self):
        """Makes one move, and returns the seconds until all the screens had it."""
        move = bots.choose(rummy.seat_view(self.game, self.game.turn), "medium", 0)
        started = time.perf_counter()
        await self.sockets[self.game.turn - 1].send(
            json.dumps({"version": self.version, "move": str(move)})
        )
        await self.until_all_see(self.version + 1)
        delay = time.perf_counter() - started
        self.game, self.version = rummy.apply(self.game, self.game.turn, move), self.version + 1
        return delay

    async def come_to_a_move(self):
        """Past the end of a round and the computers' turns. False when the game is over."""
        while not self.game.winner and (self.game.round_over or self.game.turn > len(self.sockets)):
            if self.game.round_over:
                for socket in self.sockets:
                    await socket.send('{"action": "ready"}')
            await self.until_all_see(self.version + 1)
            table = fresh(self.table)
            self.game, self.version = table.game, table.version
        return not self.game.winner

    async def ping(self):
        for socket in self.sockets:
            await socket.send('{"action": "ping"}')
