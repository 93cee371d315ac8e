"""The sockets of the other pages: news for the player, the lobby and a followed score sheet."""

from typing import Any

from games.database import in_database
from games.models import Sheet
from games.presenters.lobby import lobby_for
from games.presenters.sheet import sheet_markup
from games.services import broadcast, sheets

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


class SheetSocket(PlayerSocket):
    async def admit(self) -> bool:
        self.sheets = Sheet.objects.filter(code=self.scope["url_route"]["kwargs"]["code"])
        if sheet := await in_database(self.sheets.first):
            await self.listen(sheets.group(sheet.code))
        return sheet is not None

    async def opened(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        if sheet := await in_database(self.sheets.first):
            await self.send(sheet_markup(sheet, keeper=False))

    async def sheet_changed(self, message: dict[str, Any]) -> None:
        await self.catch_up()
