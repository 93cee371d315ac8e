"""Daphne with the site's limits. Importing this installs Twisted's reactor."""

import asyncio
import gc
import logging
import resource
from contextlib import suppress
from typing import Any

from games.background.ticker import ticker
from games.sockets.consumers import hang_up_all

from daphne.server import Server, twisted_loop  # isort: skip  (must come before the reactor)
from autobahn.exception import Disconnected
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from twisted.internet.defer import Deferred

from .asgi import application

logger = logging.getLogger("spelbordet")

MAX_FRAME_SIZE = 16 * 1024  # from a browser
MAX_MESSAGE_SIZE = 128 * 1024  # in either direction
MAX_UPLOAD_SIZE = 16 * 1024 * 1024  # a smaller body that is too large gets a page that says so
MAX_OPEN_FILES = 65536
_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\nThe request is too large.\n"
)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would store a body of any size before Django saw it."""

    received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self._limit(self.received):
            super().handleContentChunk(data)

    def _limit(self, size: int) -> bool:
        if size > MAX_UPLOAD_SIZE and not self.channel.transport.disconnecting:
            self.channel.transport.write(_TOO_LARGE)
            self.channel.loseConnection()
        return size <= MAX_UPLOAD_SIZE


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int) -> None:
        super().__init__(
            application,
            endpoints=[
                f"{e}:backlog=1024"
                for e in build_endpoint_description_strings(host=host, port=port)
            ],
            websocket_timeout=-1,
            websocket_max_message_size=MAX_MESSAGE_SIZE,
            websocket_max_frame_size=MAX_FRAME_SIZE,
            ready_callable=self._ready,
        )

    def _ready(self) -> None:
        build = self.http_factory.buildProtocol

        def build_with_limit(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_with_limit
        # Only a pong counts as a sign of life, or one who writes and never reads fills our memory.
        self.ws_factory.setProtocolOptions(autoPingRestartOnAnyTraffic=False)
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError):  # the system may allow fewer than it says
            most = MAX_OPEN_FILES if hard < 0 else min(hard, MAX_OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        gc.freeze()  # so that a collection, which stops every table, skips what was imported
        twisted_loop.call_soon(ticker.start)
        logger.info("Serving on http://%s:%s/", *self.listening_addresses[0])

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        with suppress(Disconnected):  # the socket closed just now, and its consumer is told next
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[Any]:
        """Daphne's first step of stopping. Let what is under way finish before it."""
        stopped = Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))
        return stopped.addBoth(lambda _: Server.kill_all_applications(self))

    async def _wind_down(self) -> None:
        logger.info("Stopping")
        await hang_up_all()
        under_way = [
            c["application_instance"]
            for c in self.connections.values()
            if "application_instance" in c
        ]
        if under_way:
            await asyncio.wait(under_way, timeout=5)
        await ticker.stop()
