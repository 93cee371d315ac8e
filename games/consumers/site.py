"""The socket of every other page: news for the player, and the live lobby."""

from typing import Any

from games.database import in_database
from games.presenters.lobby import lobby_for
from games.services import broadcast

from .base import PlayerSocket


class SiteSocket(PlayerSocket):
    async def admit(self) -> bool:
        return self.player is not None


class LobbySocket(PlayerSocket):
    shown = ""

    async def admit(self) -> bool:
        await self.listen(broadcast.LOBBY)
        return True

    async def opened(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        if (lobby := await in_database(lobby_for, self.player)) != self.shown:
            self.shown = lobby
            await self.send(lobby)

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        await self.catch_up()
