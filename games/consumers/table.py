"""The live table. Every message to the page is a whole state."""

import asyncio
from concurrent.futures import Future
from typing import Any

from games.access import seat_of, viewer_of
from games.bots import Advice
from games.database import in_database
from games.models import Table
from games.presenters.choice import Choice, Fields, choice_for, field, first_choice
from games.presenters.frame import frame
from games.services import broadcast, thinking
from games.services.scenes import Scene, load_scene, scene_of
from games.views.actions import ACTIONS, Tap, look, no_hint

from .base import PlayerSocket

PONG = "<!--pong-->"


class TableSocket(PlayerSocket):
    scene: Scene
    choice = Choice()

    async def admit(self) -> bool:
        tables = Table.objects.filter(code=self.scope["url_route"]["kwargs"]["code"])
        table_id = await in_database(tables.values_list("pk", flat=True).first)
        if table_id is None:
            return False
        # Listen first and read second, so that no change falls between the two.
        await self.listen(broadcast.table_group(table_id))
        self.scene = await in_database(_stored_scene, table_id)
        return True

    async def opened(self) -> None:
        await self.show()

    async def handle(self, action: str, fields: Fields) -> None:
        if action == "ping":
            await self.catch_up()
            await self.send(PONG)
        elif action == "look":
            self.choice = look(Tap(self.scene, self.player, fields))
            await self.show(reply=True)
        elif action in ACTIONS:
            await self.act(action, fields)
        else:
            await super().handle(action, fields)

    async def act(self, action: str, fields: Fields) -> None:
        if field(fields, "version") != str(self.scene.version):
            await self.catch_up()
        outcome = await in_database(ACTIONS[action], Tap(self.scene, self.player, fields))
        if isinstance(outcome, Future):
            self.choice = choice_for(self.scene.view(self.seat), await _awaited(outcome))
            await self.show(select=True)
        elif outcome:
            self.choice = outcome
            await self.show(reply=True)

    async def refused(self, sentence: str) -> None:
        await self.catch_up()
        await super().refused(sentence)

    async def catch_up(self) -> None:
        """Makes up for a broadcast that was lost, or is still on its way."""
        if scene := await in_database(_scene_after, self.scene):
            await self.update(scene)

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self.update(load_scene(message["scene"]))

    async def update(self, scene: Scene) -> None:
        if scene.revision <= self.scene.revision:
            return
        before, self.scene = self.scene, scene
        select = False
        if scene.version != before.version:
            view = scene.view(self.seat)
            select = view.on_turn and bool(view.owed)
            kept = self.choice.cards and set(before.view(self.seat).hand) <= set(view.hand)
            self.choice = Choice(self.choice.cards) if kept and not select else first_choice(view)
        await self.show(select=select)

    async def show(self, *, select: bool = False, reply: bool = False) -> None:
        viewer = viewer_of(self.player, self.origin + self.scene.url)
        parts = frame(self.scene, viewer, self.choice, select=select)
        await self.send(parts.table + "<!--reply-->" if reply else "".join(parts))

    @property
    def seat(self) -> int | None:
        return seat_of(self.scene, self.player)


def _stored_scene(table_id: int) -> Scene:
    return scene_of(Table.objects.get(pk=table_id))


def _scene_after(scene: Scene) -> Scene | None:
    newer = Table.objects.filter(pk=scene.table_id, revision__gt=scene.revision).first()
    return scene_of(newer) if newer else None


async def _awaited(thought: Future[Advice]) -> Advice:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(thought), thinking.HINT_PATIENCE)
    except Exception:
        raise no_hint() from None
