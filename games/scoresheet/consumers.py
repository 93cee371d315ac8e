from typing import Any

from django.http import HttpRequest

from accounts.models import User
from games.common.database import in_read_thread
from games.models import Sheet
from games.sockets.consumers import RELOAD, PlayerConsumer

from . import club_sheets, keepers, services
from .rendering import render_keeper, render_scores


class SheetConsumer(PlayerConsumer):
    """A follower's page gets the scores. The keeper's is only told if the sheet is taken over."""

    def identify(self, request: HttpRequest) -> User | None:
        self.visitor = request
        return super().identify(request)

    async def admit(self) -> bool:
        self.sheets = Sheet.objects.filter(code=self.scope["url_route"]["kwargs"]["code"])
        self.has_form = b"form" in self.scope["query_string"].split(b"&")
        if sheet := await in_read_thread(self.find_sheet):
            await self.subscribe(services.sheet_group(sheet.code))
        return sheet is not None

    async def on_open(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        if sheet := await in_read_thread(self.find_sheet):
            await self.send(await in_read_thread(self.render, sheet))
        else:
            await self.close(RELOAD)

    def find_sheet(self) -> Sheet | None:
        sheet = self.sheets.first()
        return sheet if sheet and club_sheets.may_view(sheet, self.player) else None

    def render(self, sheet: Sheet) -> str:
        is_keeper = keepers.is_keeper(self.visitor, sheet)
        who_keeps = render_keeper(sheet, is_keeper, self.has_form, by_socket=True)
        if self.has_form and is_keeper:  # its scores have links for correcting, and come by swap
            return who_keeps
        return render_scores(sheet, keeper=False, by_socket=True) + who_keeps

    async def sheet_changed(self, message: dict[str, Any]) -> None:
        await self.catch_up()
