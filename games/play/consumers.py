"""The live table. Every update that it sends is the whole table."""

import asyncio
from concurrent.futures import Future
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.board.rendering import render_table
from games.board.selection import Selection, default_selection, read_selection, selection_for_hint
from games.bots import Advice
from games.chat.rendering import render_chat
from games.common import broadcast
from games.common.database import in_db_thread
from games.common.forms import FormData, get_field
from games.models import OldCode, Status, Table
from games.sockets.consumers import RELOAD, PlayerConsumer
from games.tables.access import find_seat, get_viewer, player_at
from games.tables.state import TableState, build_state, load_newer_state, state_from_broadcast
from games.workers import pools

from .actions import ACTIONS, HintUnavailableError, perform


class TableConsumer(PlayerConsumer):
    state: TableState
    selection = Selection()
    sent_side_parts: tuple[str, ...] = ()

    def identify(self, request: HttpRequest) -> User | None:
        code = self.scope["url_route"]["kwargs"]["code"]
        table = Table.objects.filter(code=code).first()
        self.table_id = table.pk if table else None
        self.has_old_code = table is None and OldCode.objects.filter(code=code).exists()
        return player_at(request, table) if table else None

    async def admit(self) -> bool:
        if self.table_id is None:
            return self.has_old_code
        # Subscribe first and read second, so that no change falls between the two.
        await self.subscribe(broadcast.table_group(self.table_id))
        self.state = await in_db_thread(_load_state, self.table_id)
        return True

    async def on_open(self) -> None:
        if self.has_old_code:  # the link was renewed while this page slept
            return await self.close(RELOAD)
        await self.send_table()
        await self.chat_changed({})

    async def handle(self, action: str, data: FormData) -> None:
        if action == "look":
            self.selection = read_selection(data, self.state.view(self.seat))
            await self.send_table(is_reply=True)
        elif action in ACTIONS:
            await self.act(action, data)
        else:
            await super().handle(action, data)

    async def act(self, action: str, data: FormData) -> None:
        # Seats can change hands, and a broadcast can be lost.
        if action != "move" or get_field(data, "version") != str(self.state.version):
            await self.catch_up()
        result = await in_db_thread(perform, action, self.state, self.player, data)
        if isinstance(result, Future):
            self.selection = selection_for_hint(self.state.view(self.seat), await _wait_for(result))
            await self.send_table(replaces_selection=True)
        elif isinstance(result, Selection):
            self.selection = result
            await self.send_table(is_reply=True)
        elif result:
            await self.send_notice(result, "success")

    async def send_error(self, text: str) -> None:
        await self.catch_up()
        await super().send_error(text)

    async def catch_up(self) -> None:
        if state := await in_db_thread(load_newer_state, self.state):
            await self.update(state)

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self.update(state_from_broadcast(message))

    async def chat_changed(self, message: dict[str, Any]) -> None:
        if self.player and self.seat and self.state.has_chat:
            await self.send(await in_db_thread(render_chat, self.state, self.player))

    async def seat_claimed(self, message: dict[str, Any]) -> None:
        text = _("%(name)s is back in another browser.") % {"name": message["name"]}
        await self.send_notice(text, "success")

    async def update(self, state: TableState) -> None:
        if state.revision <= self.state.revision:
            return
        before, was_seated = self.state, bool(self.seat)
        self.state = state
        seat = self.seat
        if state.code != before.code or bool(seat) != was_seated:
            return await self.close(RELOAD)
        owes = False
        if state.version != before.version:
            view = state.view(seat)
            owes = view.on_turn and bool(view.owed)
            kept = self.selection.cards and set(before.view(seat).hand) <= set(view.hand)
            self.selection = (
                Selection(self.selection.cards) if kept and not owes else default_selection(view)
            )
        await self.send_table(replaces_selection=owes)
        if before.status == Status.WAITING:
            await self.chat_changed({})  # it lists the people

    async def send_table(self, *, replaces_selection: bool = False, is_reply: bool = False) -> None:
        viewer = get_viewer(self.state, self.player, self.origin)
        table, *side_parts = render_table(
            self.state, viewer, self.selection, replaces_selection=replaces_selection
        )
        changed = "".join(part for part in side_parts if part not in self.sent_side_parts)
        self.sent_side_parts = tuple(side_parts)
        await self.send(f"{table}{changed}{'<!--reply-->' * is_reply}")

    @property
    def seat(self) -> int | None:
        return find_seat(self.state, self.player)


def _load_state(table_id: int) -> TableState:
    return build_state(Table.objects.get(pk=table_id))


async def _wait_for(hint: Future[Advice]) -> Advice:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(hint), pools.HINT_TIMEOUT)
    except Exception:
        raise HintUnavailableError from None
