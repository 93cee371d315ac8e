"""The live table. Every message to the page is a whole state."""

import asyncio
from concurrent.futures import Future
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.access import player_at, seat_of, viewer_of
from games.bots import Advice
from games.database import in_database
from games.models import OldCode, Status, Table, quick
from games.presenters.chat import chat_of
from games.presenters.choice import Choice, Fields, choice_for, field, first_choice
from games.presenters.frame import frame
from games.services import broadcast, thinking
from games.services.scenes import Scene, load_scene, scene_of
from games.views.actions import ACTIONS, look, no_hint
from games.views.taps import Tap

from .base import RELOAD, PlayerSocket


class TableSocket(PlayerSocket):
    scene: Scene
    choice = Choice()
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
        self.scene = await in_database(_stored_scene, self.table_id)
        return True

    async def opened(self) -> None:
        if self.is_outdated:  # the link was renewed while this page slept
            return await self.hang_up(RELOAD)
        await self.show()
        await self.chat_changed({})

    async def handle(self, action: str, fields: Fields) -> None:
        if action == "look":
            self.choice = look(Tap(self.scene, self.player, fields))
            await self.show(reply=True)
        elif action in ACTIONS:
            await self.act(action, fields)
        else:
            await super().handle(action, fields)

    async def act(self, action: str, fields: Fields) -> None:
        # Seats can change hands, and no broadcast is sure to arrive.
        if action != "move" or field(fields, "version") != str(self.scene.version):
            await self.catch_up()
        outcome = await in_database(ACTIONS[action], Tap(self.scene, self.player, fields))
        if isinstance(outcome, Future):
            self.choice = choice_for(self.scene.view(self.seat), await _awaited(outcome))
            await self.show(select=True)
        elif isinstance(outcome, Choice):
            self.choice = outcome
            await self.show(reply=True)
        elif outcome:
            await self.notify(outcome, "success")

    async def refused(self, sentence: str) -> None:
        await self.catch_up()
        await super().refused(sentence)

    async def catch_up(self) -> None:
        if scene := await in_database(_scene_after, self.scene):
            await self.update(scene)

    async def table_changed(self, message: dict[str, Any]) -> None:
        scene = message["scene"]
        await self.update(load_scene(scene) if isinstance(scene, str) else scene)

    async def chat_changed(self, message: dict[str, Any]) -> None:
        if self.player and self.seat and self.scene.has_company:
            await self.send(await in_database(chat_of, self.scene, self.player))

    async def seat_claimed(self, message: dict[str, Any]) -> None:
        sentence = _("%(name)s is back in another browser.") % {"name": message["name"]}
        await self.notify(sentence, "success")

    async def update(self, scene: Scene) -> None:
        if scene.revision <= self.scene.revision:
            return
        before, was_seated = self.scene, bool(self.seat)
        self.scene = scene
        if scene.code != before.code or bool(self.seat) != was_seated:
            return await self.hang_up(RELOAD)
        select = False
        if scene.version != before.version:
            view = scene.view(self.seat)
            select = view.on_turn and bool(view.owed)
            kept = self.choice.cards and set(before.view(self.seat).hand) <= set(view.hand)
            self.choice = Choice(self.choice.cards) if kept and not select else first_choice(view)
        await self.show(select=select)
        if before.status == Status.WAITING:
            await self.chat_changed({})  # it lists the people

    async def show(self, *, select: bool = False, reply: bool = False) -> None:
        viewer = viewer_of(self.scene, self.player, self.origin + self.scene.url)
        table, *others = frame(self.scene, viewer, self.choice, select=select)
        changed = "".join(part for part in others if part not in self.sent)
        self.sent = tuple(others)
        await self.send(f"{table}{changed}{'<!--reply-->' * reply}")

    @property
    def seat(self) -> int | None:
        return seat_of(self.scene, self.player)


def _stored_scene(table_id: int) -> Scene:
    return scene_of(Table.objects.get(pk=table_id))


def _scene_after(scene: Scene) -> Scene | None:
    newer = quick.select(Table, f"id = %s AND revision > {scene.revision:d}", scene.table_id)
    return scene_of(newer[0]) if newer else None


async def _awaited(thought: Future[Advice]) -> Advice:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(thought), thinking.HINT_PATIENCE)
    except Exception:
        raise no_hint() from None
