import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer, get_channel_layer


class OneProcessLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer without its scan of every channel on every message.

    Nothing needs to expire: a socket leaves its groups when it closes. Messages are not copied.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.channels: dict[str, asyncio.Queue[dict[str, Any]]] = defaultdict(
            lambda: asyncio.Queue(self.capacity)
        )
        self.inboxes: dict[str, asyncio.Queue[Any]] = {}  # of consumers, which skip `receive`

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        queue = self.inboxes.get(channel) or self.channels[channel]
        if queue.full():
            queue.get_nowait()  # an update is a whole state, so the oldest is the one to lose
        queue.put_nowait(message)

    async def receive(self, channel: str) -> dict[str, Any]:
        queue = self.channels[channel]
        try:
            return await queue.get()
        finally:
            if queue.empty():
                self.channels.pop(channel, None)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if (queue := self.channels.get(channel)) and not queue.empty():
            del self.channels[channel]  # its socket is closing, and will never read it


class DirectDispatchConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A consumer without two things that Channels does for every message to every socket.

    It starts no new task. Nor does it close old database connections: our consumers use the
    database only through `games.common.database`, whose threads look after their own.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.channel_layer = scope, send, get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        self.inbox: asyncio.Queue[dict[str, Any] | Exception] = asyncio.Queue()
        sources = [receive]
        if is_local := isinstance(self.channel_layer, OneProcessLayer):
            self.channel_layer.inboxes[self.channel_name] = self.inbox
        else:
            sources.append(partial(self.channel_layer.receive, self.channel_name))
        readers = [asyncio.create_task(_forward(source, self.inbox)) for source in sources]
        try:
            with suppress(StopConsumer):
                while not isinstance(message := await self.inbox.get(), Exception):
                    await self.dispatch(message)
                raise message
        finally:
            if is_local:
                del self.channel_layer.inboxes[self.channel_name]
            for reader in readers:
                reader.cancel()
            await asyncio.wait(readers)

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, message["type"].replace(".", "_"))(message)


async def _forward(source: Callable[[], Awaitable[Any]], inbox: asyncio.Queue[Any]) -> None:
    try:
        while True:
            inbox.put_nowait(await source())
    except Exception as error:
        inbox.put_nowait(error)
