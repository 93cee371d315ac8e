"""What the benchmarks share: figures, a process's CPU and memory, and tables that play."""

import asyncio
import http.client
import json
import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from games import bots, rummy
from games.models import Level
from games.tables import create, dealing, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests.factories import fresh

TIMEOUT = 60
NAMES, _NUMBERS = ("Anna", "Bo", "Cleo", "Dan"), count(1)
_VERSION = re.compile(r'<div id="table"[^>]* data-version="(\d+)"')
_REPLY = re.compile(r'data-result="(\w+)"')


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


def cpu_a_page(process, port, path, cookie, times, status=200, headers=None):
    page = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    before = cpu(process)
    for _ in range(times):
        page.request("GET", path, headers={"Cookie": cookie, **(headers or {})})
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


class CountingConnection(ClientConnection):
    bytes_received = 0

    def data_received(self, data):
        self.bytes_received += len(data)
        super().data_received(data)


def open_socket(server, path, session=None, **options):
    """It offers compression, as browsers do."""
    return connect(
        server.url.replace("http", "ws") + path,
        additional_headers={"Cookie": f"sessionid={session}"} if session else {},
        create_connection=CountingConnection,
        proxy=None,
        ping_interval=None,
        **{"open_timeout": TIMEOUT, **options},
    )


def as_a_browser_sends(move):
    """The fields of the button that makes a move, with the cards that are selected."""
    match move:
        case rummy.Lay(cards):
            return {"verb": "meld", "card": [*map(str, cards)]}
        case rummy.Add(cards, meld):
            return {"verb": f"add {meld}", "card": [*map(str, cards)]}
        case rummy.Discard(card):
            return {"verb": "discard", "card": [str(card)]}
    return {"move": str(move), "card": []}


class Party:
    """A table of people on sockets. They know the deal from the database and play as `medium`."""

    @transaction.atomic
    def __init__(self, people=4, experts=0, rules="swedish, target=1000", score=0, deal=None):
        # Names differ from table to table, or the tables would share their cached markup.
        guests = [User.objects.create_guest(f"{name} {next(_NUMBERS)}") for name in NAMES[:people]]
        self.sessions = [session_of(guest) for guest in guests]
        setup = TableSetup(rummy.parse_rules(rules), people + experts)
        with locked_table(create.create_table(guests[0], setup).pk) as self.table:
            self.table.hold(rummy.Game(setup.rules, (score,) * setup.seats))
            for guest in guests[1:]:
                joining.sit_down(self.table, guest, guest.name)
            if deal:
                dealing.open_round(self.table, deal)
            else:
                create.fill_and_deal(self.table, Level.EXPERT)
        self.game, self.version = self.table.game, self.table.version
        self.path = f"/ws/t/{self.table.code}/"
        self.sizes, self.refusals = [], 0

    async def connect(self, servers, **options):
        self.sockets, self.seen, self.readers, self.news = [], [], [], asyncio.Event()
        for index, session in enumerate(self.sessions):
            await self.add_screen(servers[index % len(servers)], session, **options)
        await self.until_all_see(self.version)

    async def add_screen(self, server, session=None, **options):
        """With no session, a spectator's."""
        self.sockets.append(await open_socket(server, self.path, session, **options))
        self.seen.append(0)
        self.readers.append(asyncio.create_task(self._read(len(self.sockets) - 1)))

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        await asyncio.gather(*self.readers)

    async def _read(self, index):
        with suppress(ConnectionClosed):
            async for frame in self.sockets[index]:
                if found := _VERSION.match(frame):
                    if int(found[1]) > self.seen[index]:
                        self.sizes.append(len(frame.encode()))
                    self.seen[index] = int(found[1])
                if found := _REPLY.search(frame[-40:]):
                    self.reply = found[1]
                self.refusals += frame.startswith('<div id="notices"')
                self.news.set()

    async def until(self, condition):
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                self.news.clear()
                await self.news.wait()

    async def until_all_see(self, version):
        await self.until(lambda: min(self.seen) >= version)

    async def move(self, as_a_browser=False):
        """Makes one move, and returns the seconds until all the screens had it."""
        move = bots.choose(rummy.seat_view(self.game, self.game.turn), "medium", 0)
        started, refusals = time.perf_counter(), self.refusals
        if not (as_a_browser and await self._request(as_a_browser_sends(move)) == "done"):
            await self._send(move=str(move))  # for a browser, the answer to "Discard it anyway?"
        await self.until(lambda: min(self.seen) > self.version or self.refusals > refusals)
        delay = time.perf_counter() - started
        if self.refusals == refusals:
            self.game = rummy.apply(self.game, self.game.turn, move)
            self.version += 1
        return delay

    async def _request(self, fields):
        self.reply = None
        await self._send(**fields, action="move", id=1, until=round(1000 * (time.time() + 6)))
        await self.until(lambda: self.reply)
        return self.reply

    async def _send(self, **fields):
        await self.sockets[self.game.turn - 1].send(json.dumps({"version": self.version, **fields}))

    async def come_to_a_move(self):
        """Past the end of a round and the computers' turns. False when the game is over."""
        people = len(self.sessions)
        while not self.game.winner and (self.game.round_over or self.game.turn > people):
            if self.game.round_over:
                for socket in self.sockets[:people]:
                    await socket.send('{"action": "ready"}')
            await self.until_all_see(self.version + 1)
            table = fresh(self.table)
            self.game, self.version = table.game, table.version
        return not self.game.winner

    async def ping(self):
        for socket in self.sockets:
            await socket.send('{"action": "ping"}')


async def gathered(servers, count, connecting=None, **options):
    parties = [Party(**options) for _ in range(count)]
    for start in range(0, count, 10):
        await asyncio.gather(
            *(party.connect(servers, **connecting or {}) for party in parties[start : start + 10])
        )
    return parties


async def close_all(parties):
    for party in parties:
        await party.close()


async def until_idle(server):
    """Until the server has used under a tenth of a core for half a second."""
    async with asyncio.timeout(TIMEOUT):
        while True:
            before = cpu(server.process)
            await asyncio.sleep(0.5)
            if cpu(server.process) - before < 0.05:
                return
