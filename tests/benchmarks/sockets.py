"""Many sockets at once: coming back after a restart, and through nginx."""

import asyncio
import random
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from games.models import Connection, Process, Seat
from tests.nginx import documented_nginx
from tests.server import Server

from .crowd import EVERY, slow_delay
from .rig import TIMEOUT, Figure, close_all, cpu, gathered, open_socket, until_idle


async def _come_back(server, party, session):
    """As static/js/sockets/connection.js does, once its waits have grown to their longest."""
    await asyncio.sleep(random.uniform(0, 3))
    while True:
        with suppress(OSError, WebSocketException):
            socket = await open_socket(server, party.path, session, max_queue=None, open_timeout=8)
            assert (await socket.recv()).startswith('<div id="table"')
            return socket
        await asyncio.sleep(random.uniform(1.5, 4.5))


async def return_after_a_restart(folder, scale):
    """Until every page has its table, and every seat is stored as connected to the new process."""
    with Server(folder / "log", {}) as server:
        parties = await gathered([server], scale(200))
        await until_idle(server)
        server.process.terminate()
        await close_all(parties)
        await asyncio.to_thread(server.process.wait)
        server.start()
        await until_idle(server)
        started, before = time.perf_counter(), cpu(server.process)
        pages = (_come_back(server, party, key) for party in parties for key in party.sessions)
        sockets = await asyncio.wait_for(asyncio.gather(*pages), 2 * TIMEOUT)
        tables = [party.table for party in parties]
        stored = Connection.objects.filter(
            table__in=tables, process__in=Process.objects.values("pk")
        )
        away = Seat.objects.filter(table__in=tables, connected=False)
        async with asyncio.timeout(TIMEOUT):
            while stored.count() < len(sockets) or away.exists():
                await asyncio.sleep(0.1)
        seconds = time.perf_counter() - started
        await until_idle(server)
        label = f"{len(sockets)} sockets back after a restart"
        yield Figure(f"{label}: time", seconds, unit=" s")
        yield Figure(f"{label}: server CPU", cpu(server.process) - before, unit=" s")
        await asyncio.gather(*(socket.close() for socket in sockets))


async def through_nginx(folder, scale):
    server = Server(folder / "log", {})
    with documented_nginx(folder, server.port) as (port, tls):
        server.env["SPELBORDET_URL"] = f"https://127.0.0.1:{port}"
        with server:
            server.url = server.env["SPELBORDET_URL"]
            parties = await gathered([server], scale(500), {"ssl": tls})
            delay, _ = await slow_delay(parties, min(EVERY, scale(10)), scale(10))
            label = f"95% of moves with {4 * len(parties):,} sockets through nginx"
            yield Figure(label, delay, unit=" ms")
            await close_all(parties)
