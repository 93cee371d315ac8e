"""The channel layer of a site that runs in one process."""

import asyncio
import secrets
from collections import defaultdict
from typing import Any

from channels.layers import BaseChannelLayer


class OneProcessLayer(BaseChannelLayer):  # type: ignore[misc]
    """Passes messages on as they are. Nothing expires, since a socket leaves its groups itself.

    Channels' own in-memory layer copies each message, and scans every channel to deliver one.
    """

    extensions = ["groups"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.queues: dict[str, asyncio.Queue[dict[str, Any]]] = defaultdict(asyncio.Queue)
        self.groups: dict[str, set[str]] = {}

    async def new_channel(self) -> str:
        return secrets.token_hex(8)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> dict[str, Any]:
        queue = self.queues[channel]
        try:
            return await queue.get()
        finally:
            if queue.empty():
                self.queues.pop(channel, None)

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)

    async def group_discard(self, group: str, channel: str) -> None:
        channels = self.groups.get(group, set())
        channels.discard(channel)
        if not channels:
            self.groups.pop(group, None)
        if (queue := self.queues.get(channel)) and not queue.empty():
            del self.queues[channel]  # its socket is closing, and will never read it
