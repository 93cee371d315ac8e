"""The live table. Every message to the page is a whole state."""

import asyncio
from concurrent.futures import Future
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.board.rendering import frame
from games.board.selection import Selection, default_selection, selection_for_hint
from games.bots import Advice
from games.chat.rendering import render_chat
from games.common import broadcast
from games.common.database import in_db_thread
from games.common.forms import FormData, get_field
from games.models import OldCode, Status, Table
from games.sockets.consumers import RELOAD, PlayerConsumer
from games.tables import sql
from games.tables.access import player_at, seat_of, viewer_of
from games.tables.action_request import ActionRequest
from games.tables.state import TableState, build_state, load_state
from games.workers import pools

from .actions import ACTIONS, look, no_hint


class TableConsumer(PlayerConsumer):
    state: TableState
    selection = Selection()
    sent: tuple[str, ...] = ()

    def identify(self, request: HttpRequest) -> User | None:
        code = self.scope["url_route"]["kwargs"]["code"]
        table = Table.objects.filter(code=code).first()
        self.table_id = table.pk if table else None
        self.is_outdated = table is None and OldCode.objects.filter(code=code).exists()
        return player_at(request, table) if table else None

    async def admit(self) -> bool:
        if self.table_id is None:
            return self.is_outdated
        # Listen first and read second, so that no change falls between the two.
        await self.listen(broadcast.table_group(self.table_id))
        self.state = await in_db_thread(_stored_scene, self.table_id)
        return True

    async def opened(self) -> None:
        if self.is_outdated:  # the link was renewed while this page slept
            return await self.hang_up(RELOAD)
        await self.show()
        await self.chat_changed({})

    async def handle(self, action: str, fields: FormData) -> None:
        if action == "look":
            self.selection = look(ActionRequest(self.state, self.player, fields))
            await self.show(reply=True)
        elif action in ACTIONS:
            await self.act(action, fields)
        else:
            await super().handle(action, fields)

    async def act(self, action: str, fields: FormData) -> None:
        # Seats can change hands, and no broadcast is sure to arrive.
        if action != "move" or get_field(fields, "version") != str(self.state.version):
            await self.catch_up()
        outcome = await in_db_thread(
            ACTIONS[action], ActionRequest(self.state, self.player, fields)
        )
        if isinstance(outcome, Future):
            self.selection = selection_for_hint(self.state.view(self.seat), await _awaited(outcome))
            await self.show(select=True)
        elif isinstance(outcome, Selection):
            self.selection = outcome
            await self.show(reply=True)
        elif outcome:
            await self.notify(outcome, "success")

    async def refused(self, sentence: str) -> None:
        await self.catch_up()
        await super().refused(sentence)

    async def catch_up(self) -> None:
        if state := await in_db_thread(_scene_after, self.state):
            await self.update(state)

    async def table_changed(self, message: dict[str, Any]) -> None:
        state = message["state"]
        await self.update(load_state(state) if isinstance(state, str) else state)

    async def chat_changed(self, message: dict[str, Any]) -> None:
        if self.player and self.seat and self.state.has_chat:
            await self.send(await in_db_thread(render_chat, self.state, self.player))

    async def seat_claimed(self, message: dict[str, Any]) -> None:
        sentence = _("%(name)s is back in another browser.") % {"name": message["name"]}
        await self.notify(sentence, "success")

    async def update(self, state: TableState) -> None:
        if state.revision <= self.state.revision:
            return
        before, was_seated = self.state, bool(self.seat)
        self.state = state
        if state.code != before.code or bool(self.seat) != was_seated:
            return await self.hang_up(RELOAD)
        select = False
        if state.version != before.version:
            view = state.view(self.seat)
            select = view.on_turn and bool(view.owed)
            kept = self.selection.cards and set(before.view(self.seat).hand) <= set(view.hand)
            self.selection = (
                Selection(self.selection.cards) if kept and not select else default_selection(view)
            )
        await self.show(select=select)
        if before.status == Status.WAITING:
            await self.chat_changed({})  # it lists the people

    async def show(self, *, select: bool = False, reply: bool = False) -> None:
        viewer = viewer_of(self.state, self.player, self.origin + self.state.url)
        table, *others = frame(self.state, viewer, self.selection, select=select)
        changed = "".join(part for part in others if part not in self.sent)
        self.sent = tuple(others)
        await self.send(f"{table}{changed}{'<!--reply-->' * reply}")

    @property
    def seat(self) -> int | None:
        return seat_of(self.state, self.player)


def _stored_scene(table_id: int) -> TableState:
    return build_state(Table.objects.get(pk=table_id))


def _scene_after(state: TableState) -> TableState | None:
    newer = sql.select(Table, f"id = %s AND revision > {state.revision:d}", state.table_id)
    return build_state(newer[0]) if newer else None


async def _awaited(thought: Future[Advice]) -> Advice:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(thought), pools.HINT_TIMEOUT)
    except Exception:
        raise no_hint() from None
