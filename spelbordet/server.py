"""The site's server, as `serve` and `runserver` start it."""

import asyncio
import gc
import logging
import resource
import sys
from contextlib import suppress

from accounts import pacing
from games.background.ticker import ticker
from games.sockets.consumers import close_all_sockets

from .asgi import application
from .daphne_server import DaphneServer

logger = logging.getLogger("spelbordet")

MAX_FRAME_SIZE = 16 * 1024  # from a browser
MAX_MESSAGE_SIZE = 128 * 1024  # in either direction
MAX_OPEN_FILES = 65536
# A move gives up the interpreter's lock some thirty times. Beside a thread that renders a page,
# it waits this many seconds to get it back each time; the default is 0.005.
SWITCH_INTERVAL = 0.0002
# A full garbage collection stops every table for up to 0.3 s, and left to itself Python starts
# one every few seconds while someone uploads a long record. Little garbage lives that long.
FULL_COLLECTION_INTERVAL = 600


class SiteServer(DaphneServer):
    def __init__(self, host: str, port: int, greeting: str, handles_signals: bool) -> None:
        self._greeting = greeting
        super().__init__(
            application,
            host,
            port,
            handles_signals=handles_signals,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_MESSAGE_SIZE,
            websocket_max_frame_size=MAX_FRAME_SIZE,
        )

    def on_start(self, host: str, port: int) -> None:
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError):  # the system may allow fewer than it says
            soft = MAX_OPEN_FILES if hard < 0 else min(hard, MAX_OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        sys.setswitchinterval(SWITCH_INTERVAL)
        gc.freeze()  # so that collections skip what was imported
        gc.set_threshold(1000, 5, 2**31 - 1)  # never a full one
        _collect_garbage()
        ticker.start()
        logger.info("Serving on http://%s:%s/", host, port)
        print(self._greeting, end="", flush=True)

    async def on_stopping(self) -> None:
        logger.info("Stopping")
        pacing.stopping.set()
        await close_all_sockets()

    async def on_stopped(self) -> None:
        await ticker.stop()


def _collect_garbage() -> None:
    gc.collect()
    asyncio.get_running_loop().call_later(FULL_COLLECTION_INTERVAL, _collect_garbage)
