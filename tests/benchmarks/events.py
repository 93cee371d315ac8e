"""What the others' moves have to wait, while something heavy goes on."""

import asyncio
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from urllib.parse import urlsplit
from urllib.request import Request

from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.models import F
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from games.background import cleanup
from games.models import Heartbeat, Review, Status, Table
from games.replay.services import MAX_ROUND_MOVES, MAX_ROUNDS
from tests.factories import PASSWORD, session_key
from tests.server import fetch, spelbordet

from . import copies, records
from .crowd import delays_during, slow
from .rig import Figure, close_all, gathered, open_socket, until_idle

MAX_SLOW, MAX_DELAY, MOVES_A_SECOND, PING_INTERVAL = 150, 500, 20, 15
_browsers, _numbers = ThreadPoolExecutor(50), count(1)


def in_a_browser(request, *args, **fields):
    """A request may not hold up this process's loop, which times the moves."""
    return asyncio.get_running_loop().run_in_executor(_browsers, partial(request, *args, **fields))


def get(server, path, session="", headers=None):
    headers = {"Cookie": f"sessionid={session}", **(headers or {})}
    with fetch(Request(server.url + path, headers=headers)) as page:
        return page.read().decode()


def accounts(count, **fields):
    hashed, names = make_password(PASSWORD), [f"user{next(_numbers)}" for _ in range(count)]
    return [User.objects.create(username=n, name=n, password=hashed, **fields) for n in names]


async def stay(socket):
    """Reads and pings until the socket is closed. Returns the number of frames."""
    frames = 0
    with suppress(ConnectionClosed):
        while True:
            try:
                await asyncio.wait_for(socket.recv(), PING_INTERVAL)
                frames += 1
            except TimeoutError:
                await socket.send('{"action": "ping"}')
    return frames


# Each event prepares, yields the function during which moves are timed, and then tidies up.


async def lobby(server, scale):
    """Twenty tables wait. Every 1.5 s one more opens, or the oldest closes."""
    hosts, waiting = [session_key(user) for user in accounts(scale(40))], []

    async def open_table():
        session = hosts.pop()
        page = await in_a_browser(server.post, "/tables/", session, listed="on", clock=60, seats=4)
        path = urlsplit(page.url).path
        waiting.append((path, session, await open_socket(server, f"/ws{path}", session)))

    async def close_table():
        path, session, socket = waiting.pop(0)
        await in_a_browser(server.post, f"{path}leave/", session)
        await socket.close()

    async def come_and_go():
        for step in (open_table, close_table) * (scale(14) // 2):
            await asyncio.gather(step(), asyncio.sleep(1.5))

    for _ in range(scale(40) // 2):
        await open_table()
    sessions = [session_key(user) for user in accounts(scale(100))]
    sockets = [await open_socket(server, "/ws/lobby/", session) for session in sessions]
    watchers = asyncio.gather(*map(stay, sockets))
    yield come_and_go
    await asyncio.gather(*(socket.close() for socket in sockets))
    assert min(await watchers) > scale(14)
    while waiting:
        await close_table()


async def clean_up(server, scale):
    stale = copies.stale_guests(scale(500))

    async def run():
        Heartbeat.objects.filter(name="tidy").update(at=F("at") - cleanup.INTERVAL)
        async with asyncio.timeout(600):
            while stale.exists():
                await asyncio.sleep(0.5)

    yield run


async def ban_export_erase(server, scale):
    """Two players, one after the other."""
    players, [admin] = accounts(2), accounts(1, is_staff=True, is_superuser=True)
    for player in players:
        copies.copy_games(scale(2000), str(player.pk))
    sessions = {user: session_key(user) for user in (*players, admin)}

    def run():
        for player in players:
            ban = f"/admin/accounts/user/{player.pk}/sanction/"
            server.post(ban, sessions[admin], kind="ban", reason="Rude", days=1)
            assert User.objects.get(pk=player.pk).banned
            export = get(server, "/accounts/export/", sessions[player])
            assert export.count('"record"') == scale(2000)
            server.post("/accounts/erase/", sessions[player], password=PASSWORD)

    yield partial(in_a_browser, run)
    assert not User.objects.filter(pk__in=[player.pk for player in players]).exists()


async def reviews(server, scale):
    """Each page polls for its progress. Reviews that are not done in 20 s are called off."""
    tables = [*copies.copy_games(scale(20), str(accounts(1)[0].pk))]
    polling = records.SWAP | {"HX-Trigger": "review-progress"}

    async def wait_for_review(table):
        path = f"{table.get_absolute_url()}replay/?as=1"
        page = await in_a_browser(server.post, path, "", review="")
        interval = float(re.search(r"every (\d+)s", page.read().decode())[1])
        while await in_a_browser(get, server, path, headers=polling):
            await asyncio.sleep(interval)

    async def run():
        with suppress(TimeoutError):
            async with asyncio.timeout(scale(20)):
                await asyncio.gather(*map(wait_for_review, tables))

    yield run
    assert Review.objects.all().delete()[0] == len(tables)


async def largest_record(server, scale):
    """It is uploaded, stepped through and tried again from its end, over and over."""
    record, last_round = records.largest_record(scale), scale(MAX_ROUNDS)

    def run():
        until = time.monotonic() + scale(15)
        while time.monotonic() < until:
            path = records.upload(server, record)
            for at in range(0, MAX_ROUND_MOVES, MAX_ROUND_MOVES // scale(20)):
                get(server, f"{path}?round={last_round}&at={at}", headers=records.SWAP)
            position = f"{path}?round={last_round}&at={MAX_ROUND_MOVES - 4}&as=1"
            assert "/t/" in server.post(position, session, level="easy").url

    session = session_key(accounts(1)[0])
    yield partial(in_a_browser, run)


async def sign_ins(server, scale):
    users = accounts(scale(40))
    post = partial(in_a_browser, server.post, "/accounts/login/", "", password=PASSWORD)
    yield lambda: asyncio.gather(*(post(login=user.name) for user in users))
    assert not User.objects.filter(pk__in=[user.pk for user in users], last_login=None).exists()


async def backup(server, scale):
    missing = scale(20_000) - Table.objects.filter(status=Status.FINISHED).count()
    copies.copy_games(max(missing, 1), str(accounts(1)[0].pk))
    yield partial(in_a_browser, lambda: spelbordet("backup", timeout=900).check_returncode())


EVENTS = {
    "lobby": ("100 lobby watchers", lobby),
    "clean-up": ("the clean-up of 500 guests", clean_up),
    "erase": ("a ban, export and erasure with 2,000 games", ban_export_erase),
    "reviews": ("20 reviews", reviews),
    "record": ("the largest record", largest_record),
    "sign-ins": ("40 sign-ins", sign_ins),
    "backup": ("a backup of 20,000 games", backup),
}


async def others_delay(server, scale, chosen):
    copies.ordinary_game()
    parties = await gathered([server], scale(100))
    every = len(parties) / MOVES_A_SECOND

    async def timed(event):
        started = time.perf_counter()
        return await delays_during(event, parties, every), time.perf_counter() - started

    quiet, _ = await timed(asyncio.sleep(scale(8)))
    yield Figure(f"95% of moves at {len(parties)} tables on a quiet site", slow(quiet), unit=" ms")
    for label, prepare in map(EVENTS.get, chosen):
        async for event in prepare(server, scale):
            # Or the server's commits would wait for the disk to take the rows just copied.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            os.sync()
            await until_idle(server)
            delays, seconds = await timed(event())
        yield Figure(f"{label} ({seconds:.0f} s): 95% of moves", slow(delays), MAX_SLOW, " ms")
        yield Figure(f"{label}: the slowest move", max(delays), MAX_DELAY, " ms")
    yield Figure("moves refused during these", sum(party.refusals for party in parties), 0)
    await close_all(parties)
    await until_idle(server)
