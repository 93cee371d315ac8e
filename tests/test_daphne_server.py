import http.client
import json
import os
import random
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory as Deflate
from websockets.frames import Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from tests.server import ROOT
from tests.services import wait_until

COMMAND = [sys.executable, "-u", "-m", "tests.echo_server"]


@pytest.fixture
def echo():
    with subprocess.Popen([*COMMAND, "0"], cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        process.port = int(process.stdout.readline())
        yield process
        process.kill()


def test_a_request_under_way_is_answered_before_the_server_stops(echo):
    page = http.client.HTTPConnection("127.0.0.1", echo.port, timeout=60)
    page.request("GET", "/")
    assert echo.stdout.readline() == "request\n"
    echo.terminate()
    assert page.getresponse().read() == b"finished"
    assert (echo.stdout.read().split(), echo.wait()) == (["stopping", "answered", "stopped"], 0)


@pytest.mark.parametrize("is_declared", [True, False])
def test_an_upload_past_the_limit_never_reaches_the_application(echo, is_declared):
    with socket.create_connection(("127.0.0.1", echo.port), timeout=60) as client:
        header = b"Content-Length: 17000000" if is_declared else b"Transfer-Encoding: chunked"
        client.sendall(b"POST / HTTP/1.1\r\nHost: x\r\n" + header + b"\r\n\r\n")
        with suppress(ConnectionError):
            client.sendall(b"" if is_declared else b"1000001\r\n" + b"x" * 0x1000001 + b"\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    echo.terminate()
    assert "request" not in echo.stdout.read()


def test_sending_to_a_closed_socket_is_no_error(echo):
    with connect(f"ws://127.0.0.1:{echo.port}/", proxy=None):
        pass
    echo.terminate()
    assert "sent to a closed socket" in echo.stdout.read()


def test_a_closed_socket_is_freed_without_a_garbage_collection(echo):
    with connect(f"ws://127.0.0.1:{echo.port}/", proxy=None):
        pass
    os.set_blocking(echo.stdout.fileno(), False)
    wait_until(lambda: echo.stdout.readline() == "freed a socket\n", seconds=30)


def test_a_port_that_is_taken_is_reported(echo):
    assert subprocess.run([*COMMAND, str(echo.port)], cwd=ROOT, capture_output=True).returncode == 1


def raw_socket(port):
    """A socket that reads only when it is told to. Returns it with its protocol."""
    protocol = ClientProtocol(parse_uri("ws://127.0.0.1/"), extensions=[Deflate()], max_size=None)
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    protocol.send_request(protocol.connect())
    client.sendall(b"".join(protocol.data_to_send()))
    protocol.receive_data(client.recv(4096))
    protocol.events_received()
    return client, protocol


def ask(client, protocol, *replies):
    protocol.send_text(json.dumps(replies).encode())
    client.sendall(b"".join(protocol.data_to_send()))


def read(client, protocol, count):
    """The next texts, and the bytes that they took."""
    texts, size = [], 0
    while len(texts) < count:
        data = client.recv(1 << 20)
        assert data
        size += len(data)
        protocol.receive_data(data)
        texts += [f.data.decode() for f in protocol.events_received() if f.opcode is Opcode.TEXT]
    return texts, size


def test_only_what_asks_for_it_is_compressed_against_what_went_before(echo):
    client, protocol = raw_socket(echo.port)
    text, sizes = random.Random(1).randbytes(2500).hex(), []
    with client:
        for compress in (True, False, True):
            ask(client, protocol, {"text": text, "compress": compress})
            texts, size = read(client, protocol, 1)
            assert texts == [text]
            sizes.append(size)
    assert (sizes[1] > 5000, sizes[2] < 200) == (True, True)


def test_messages_that_do_not_fit_the_sockets_buffer_arrive_whole_and_in_order(echo):
    client, protocol = raw_socket(echo.port)
    replies = [{"text": f"{n:02}", "times": 400_000 if n % 2 else 1} for n in range(20)]
    with client:
        ask(client, protocol, *replies)
        assert read(client, protocol, 20)[0] == [r["text"] * r["times"] for r in replies]


def test_a_client_that_writes_but_never_reads_is_dropped(echo):
    client, protocol = raw_socket(echo.port)
    with client, pytest.raises(ConnectionError):
        wait_until(lambda: ask(client, protocol), seconds=30)
