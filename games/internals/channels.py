import asyncio
from collections import defaultdict
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer


class OneProcessLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer without its scan of every channel on every message.

    Nothing needs to expire: a socket leaves its groups when it closes. Messages are not copied.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.channels: dict[str, asyncio.Queue[dict[str, Any]]] = defaultdict(
            lambda: asyncio.Queue(self.capacity)
        )

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        queue = self.channels[channel]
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
    """A consumer that does not close old database connections before each message.

    Channels does that in another thread, for every message to every socket. Our consumers use
    the database only through `games.common.database`, whose threads look after their own.
    """

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
