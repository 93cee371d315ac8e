"""A player on a real socket."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from websockets.sync.client import connect

from . import factories, pages

TIMEOUT = 60


class Socket:
    def __init__(self, connection):
        self.connection, self.frames = connection, []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def ping(self):
        """Returns when the server has handled all that was sent before."""
        self.send(action="ping")
        self.until(lambda frame: frame == "pong")

    def until(self, wanted, timeout=TIMEOUT, pinging=False):
        """The next frame that holds the text `wanted`, or of which it is true."""
        while True:
            try:
                self.frames.append(frame := self.connection.recv(2 if pinging else timeout))
            except TimeoutError:
                if not pinging or (timeout := timeout - 2) <= 0:
                    raise
                self.send(action="ping")  # as a browser does when it hears nothing
                continue
            if wanted(frame) if callable(wanted) else wanted in frame:
                return frame

    def state(self, at_least=0):
        def is_new(frame):
            return (
                frame.startswith('<div id="table"')
                and int(pages.state(frame)["version"]) >= at_least
            )

        return pages.state(self.until(is_new))


@contextmanager
def socket_to(server, table, user=None, session=None, language="en", **options):
    key = session or (user and factories.session_key(user))
    path = table if isinstance(table, str) else f"/ws/t/{table.code}/"
    options = {
        "origin": server.url,
        "proxy": None,
        "max_queue": None,
        "open_timeout": TIMEOUT,
        **options,
    }
    headers = {"Accept-Language": language} | ({"Cookie": f"sessionid={key}"} if key else {})
    with connect(
        server.url.replace("http", "ws") + path, additional_headers=headers, **options
    ) as connection:
        yield Socket(connection)


def run_async(coroutine):
    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop in this one
        return thread.submit(asyncio.run, coroutine).result()
