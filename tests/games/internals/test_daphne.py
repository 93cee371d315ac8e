import http.client
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from tests.server import ROOT

COMMAND = [sys.executable, "-u", "-m", "tests.games.internals.echo_server"]


@pytest.fixture
def echo():
    with subprocess.Popen([*COMMAND, "0"], cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        process.port = int(process.stdout.readline())
        assert process.stdout.readline() == "pings wait for traffic: False\n"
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


def test_a_port_that_is_taken_is_reported(echo):
    assert subprocess.run([*COMMAND, str(echo.port)], cwd=ROOT, capture_output=True).returncode == 1
