from typing import Any

from games.common.database import in_read_thread
from games.models import Sheet
from games.sockets.consumers import RELOAD, PlayerConsumer

from . import club_sheets, services
from .rendering import render_scores


class SheetConsumer(PlayerConsumer):
    async def admit(self) -> bool:
        self.sheets = Sheet.objects.filter(code=self.scope["url_route"]["kwargs"]["code"])
        if sheet := await in_read_thread(self.find_sheet):
            await self.subscribe(services.sheet_group(sheet.code))
        return sheet is not None

    async def on_open(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        if sheet := await in_read_thread(self.find_sheet):
            await self.send(await in_read_thread(render_scores, sheet, keeper=False))
        else:
            await self.close(RELOAD)

    def find_sheet(self) -> Sheet | None:
        sheet = self.sheets.first()
        return sheet if sheet and club_sheets.may_view(sheet, self.player) else None

    async def sheet_changed(self, message: dict[str, Any]) -> None:
        await self.catch_up()
