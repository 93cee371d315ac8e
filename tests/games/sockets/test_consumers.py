import pytest
from websockets.exceptions import InvalidStatus

from tests.factories import table_at
from tests.positions import DIG
from tests.sockets import socket_to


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
