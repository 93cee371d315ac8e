"""The live lobby."""

from typing import Any

from games.common import broadcast
from games.common.database import in_db_thread
from games.sockets.consumers import PlayerConsumer

from .rendering import render_lobby


class LobbyConsumer(PlayerConsumer):
    shown = ""

    async def admit(self) -> bool:
        await self.subscribe(broadcast.LOBBY)
        return True

    async def on_open(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        if (lobby := await in_db_thread(render_lobby, self.player)) != self.shown:
            self.shown = lobby
            await self.send(lobby)

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        await self.catch_up()
