"""The one place where the site bends daphne, for what it has no option for.

- Compression, without which a turn takes ten times the bytes.
- A limit on uploads, and pings that drop a client who never reads. Either could fill the machine.
- Freeing a closed socket at once. With its compressor it would wait for a full garbage collection.
- A graceful stop, so that a request under way is answered.

It uses no private name, and tests/test_daphne_server.py holds each of these. Importing it installs
Twisted's reactor.
"""

import asyncio
import math
import signal
import time
from contextlib import suppress
from typing import Any

from daphne.server import Server  # isort: skip  (must come before the reactor)
from autobahn.exception import Disconnected
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

MAX_UPLOAD_SIZE = 16 * 1024 * 1024  # a smaller body that is too large gets a page that says so
BACKLOG = 1024
STOP_TIMEOUT = 5
PING_INTERVAL = 20
HANDSHAKE_TIMEOUT = 20  # a socket may have to wait for its turn to open
# The window holds the previous table, which is most of the next one. It costs 50 KB a socket.
WINDOW_BITS, MEMORY_LEVEL = 13, 4
_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\nThe request is too large.\n"
)


class Request(WebRequest):  # type: ignore[misc]
    """A request whose body is limited. Daphne would store any size before Django saw it."""

    received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self._limit(self.received):
            super().handleContentChunk(data)

    def process(self) -> None:
        super().process()
        if self.transport is None:  # it has become a socket, and nothing will finish this request
            self.channel.requests.remove(self)

    def _limit(self, size: int) -> bool:
        if size > MAX_UPLOAD_SIZE and not self.channel.transport.disconnecting:
            self.channel.transport.write(_TOO_LARGE)
            self.channel.loseConnection()
        return size <= MAX_UPLOAD_SIZE


def _accept_compression(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            bits = min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS)
            return PerMessageDeflateOfferAccept(offer, window_bits=bits, mem_level=MEMORY_LEVEL)  # type: ignore[no-untyped-call]
    return None


class DaphneServer(Server):  # type: ignore[misc]
    """Subclasses fill in the three hooks, which are called on the event loop.

    A socket's message is compressed only if its ASGI event has `"compress": True`.
    """

    def __init__(
        self,
        application: Any,
        host: str,
        port: int,
        *,
        handles_signals: bool = True,
        **options: Any,
    ) -> None:
        endpoints = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            self._run_application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}" for endpoint in endpoints],
            ready_callable=self._ready,
            signal_handlers=False,  # daphne's own would cancel every request at once
            websocket_handshake_timeout=HANDSHAKE_TIMEOUT,
            ping_interval=math.inf,  # daphne's pings wait for silence, so Autobahn's are used
            **options,
        )
        self._application, self._handles_signals = application, handles_signals
        self._under_way: set[asyncio.Task[Any]] = set()
        self._stopping: asyncio.Task[None] | None = None

    def on_start(self, host: str, port: int) -> None:
        """The server is listening."""

    async def on_stopping(self) -> None:
        """Told to stop. Requests and sockets get STOP_TIMEOUT seconds to end after this."""

    async def on_stopped(self) -> None:
        """They have ended, or are about to be cancelled."""

    def serve(self) -> bool:
        """Serve until stopped. False if the address could not be listened on."""
        # Or Twisted's timers would stop when the system's clock is put back.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
        self.run()
        return not self.abort_start

    def _ready(self) -> None:
        build = self.http_factory.buildProtocol

        def build_with_limit(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = Request
            return protocol

        self.http_factory.buildProtocol = build_with_limit
        self.ws_factory.setProtocolOptions(
            perMessageCompressionAccept=_accept_compression,
            autoPingInterval=PING_INTERVAL,
            # Only a pong is a sign of life, or one who writes and never reads fills our memory.
            autoPingRestartOnAnyTraffic=False,
        )
        loop = asyncio.get_event_loop()
        for number in (signal.SIGINT, signal.SIGTERM) if self._handles_signals else ():
            loop.add_signal_handler(number, self._start_stopping)
        loop.call_soon(self.on_start, *self.listening_addresses[0])

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            protocol.is_closed.addCallback(lambda _: None)  # its result is the socket: a cycle

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        with suppress(Disconnected):  # the socket closed just now, and its consumer is told next
            if message["type"] == "websocket.send":
                payload = message["text"].encode()
                protocol.sendMessage(payload, doNotCompress=not message.get("compress"))
            else:
                await super().handle_reply(protocol, message)

    async def _run_application(self, scope: Any, receive: Any, send: Any) -> None:
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        await self._application(scope, receive, send)

    def _start_stopping(self) -> None:
        self._stopping = self._stopping or asyncio.create_task(self._stop_gracefully())

    async def _stop_gracefully(self) -> None:
        try:
            await self.on_stopping()
            if self._under_way:
                await asyncio.wait(self._under_way, timeout=STOP_TIMEOUT)
            await self.on_stopped()
        finally:
            self.stop()
