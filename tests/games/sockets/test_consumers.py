import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from accounts.models import Site
from games.sockets import arrivals
from tests.factories import table_at
from tests.positions import DIG
from tests.sockets import run_async, socket_to


@pytest.mark.parametrize("message", ["", "[1]", b"\xff", '{"action": "dance"}', "[" * 5000])
def test_a_malformed_message_is_answered_and_the_socket_goes_on(server, anna, bo, message):
    table = table_at([anna, bo], *DIG)
    with socket_to(server, table, anna) as socket:
        socket.connection.send(message)
        socket.until("could not be understood")
        socket.send(version=table.version, move="draw")
        assert socket.state(table.version + 1)["step"] == "play"


def test_a_socket_from_another_origin_is_refused(server, anna, bo):
    table = table_at([anna, bo], *DIG)
    with pytest.raises(InvalidStatus), socket_to(server, table, anna, origin="http://127.0.0.1:1"):
        pass


def test_a_socket_that_is_cancelled_while_it_waits_to_be_stored_is_not_left_open(monkeypatch):
    async def check():
        has_gone, departed = asyncio.Event(), asyncio.get_running_loop().create_future()

        async def store(sockets):
            await has_gone.wait()
            return [arrivals.Arrival(7, False)]

        monkeypatch.setattr(arrivals, "_store", store)
        monkeypatch.setattr(arrivals, "depart", lambda *socket: departed.set_result(socket))
        waiting = asyncio.create_task(arrivals.arrive(1, 2))
        asyncio.get_running_loop().call_soon(waiting.cancel)
        await asyncio.wait([waiting])
        has_gone.set()
        assert await asyncio.wait_for(departed, 30) == (7, 1, 2)

    run_async(check())


@pytest.mark.parametrize("path", ["/ws/site/", "/ws/lobby/", "table"])
def test_a_socket_gets_the_banner_that_was_posted_before_it_opened(path, server, anna, bo):
    Site(pk=1, banner_en="Closed at noon").save()
    where = table_at([anna, bo], *DIG) if path == "table" else path
    with socket_to(server, where, anna) as socket:
        socket.ping()
        assert 'hx-swap-oob="patch">Closed at noon</p>' in "".join(socket.frames)
