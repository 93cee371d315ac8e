"""The sockets of a club's page, an evening's page and the projector."""

import asyncio
import logging
import time
from collections import defaultdict
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError
from django.db.models import Q
from django.http import HttpRequest
from django.utils import translation

from games.common import broadcast
from games.common.database import in_read_thread
from games.models import Club, Evening, Member
from games.sockets.consumers import RELOAD, PlayerConsumer

from . import access
from .rendering import ClubPage, EveningPage, LivePage, Parts

logger = logging.getLogger(__name__)

GATHER_TIME = 0.25  # seconds in which changes are merged
MAX_AGE = 10  # a ping reads the page again after this, as nothing tells a club who goes online

_stale: dict[int, set["ClubConsumer"]] = {}  # for each club, the pages that wait to be drawn
_tasks: dict[int, asyncio.Task[None]] = {}


class ClubConsumer(PlayerConsumer):
    club_id = 0
    was_organiser: bool | None = None
    shown: Parts = {}
    read_at = 0.0

    @property
    def route(self) -> dict[str, Any]:
        return dict(self.scope["url_route"]["kwargs"])

    def load(self) -> LivePage | None:
        club = Club.objects.filter(code=self.route["code"]).first()
        if club is None or "evening_id" not in self.route:
            return ClubPage(club) if club else None
        evening = club.evenings.filter(pk=self.route["evening_id"]).first()
        return EveningPage(evening) if evening else None

    def draw(self, page: LivePage) -> Parts | None:
        """None if the whole page is out of date: the viewer's place or role has changed."""
        member = page.member_for(self.player.pk) if self.player else None
        if member is None or self.was_organiser not in (None, member.is_organiser):
            return None
        self.was_organiser = member.is_organiser
        return page.parts(member)

    def find_club_id(self) -> int:
        """An old link is let in too, so that its page can be told to reload."""
        code = self.route["code"]
        clubs = Club.objects.filter(Q(code=code) | Q(old_codes__code=code))
        places = Member.objects.active().filter(club__in=clubs, user=self.player or 0)
        return places.values_list("club", flat=True).first() or 0

    async def admit(self) -> bool:
        self.club_id = await in_read_thread(self.find_club_id)
        if self.club_id:
            await self.subscribe(broadcast.club_group(self.club_id))
        return bool(self.club_id)

    async def on_open(self) -> None:
        _refresh_soon(self)

    async def on_presence_change(self) -> None:
        if "evening_id" not in self.route and self.club_id:
            broadcast.send_now(broadcast.club_group(self.club_id), "club.presence")

    async def club_presence(self, message: dict[str, Any]) -> None:
        if "evening_id" not in self.route:
            _refresh_soon(self)

    async def club_changed(self, message: dict[str, Any]) -> None:
        _refresh_soon(self)

    async def catch_up(self) -> None:
        if time.monotonic() - self.read_at > MAX_AGE:
            _refresh_soon(self)

    async def access_changed(self, message: dict[str, Any]) -> None:
        await super().access_changed(message)
        _refresh_soon(self)

    async def show(self, parts: Parts | None) -> None:
        if parts is None:
            return await self.close(RELOAD)
        changed = "".join(part for name, part in parts.items() if part != self.shown.get(name))
        self.shown, self.read_at = parts, time.monotonic()
        if changed:
            await self.send(changed)


class ScreenConsumer(ClubConsumer):
    """Its link is all that a projector needs. It is nobody's page, so it shows no one's news."""

    def identify(self, request: HttpRequest) -> None:
        return None

    def find_evening(self) -> Evening | None:
        return access.find_screen(self.route["evening_id"], self.route["key"], None)

    def find_club_id(self) -> int:
        evening = self.find_evening()
        return evening.club_id if evening else 0

    def load(self) -> LivePage | None:
        evening = self.find_evening()
        return EveningPage(evening) if evening else None

    def draw(self, page: LivePage) -> Parts | None:
        assert isinstance(page, EveningPage)
        return page.screen(self.origin)


def _refresh_soon(watcher: ClubConsumer) -> None:
    club_id = watcher.club_id
    _stale.setdefault(club_id, set()).add(watcher)
    if club_id not in _tasks or _tasks[club_id].done():
        _tasks[club_id] = asyncio.create_task(_keep_fresh(club_id), context=Context())


async def _keep_fresh(club_id: int) -> None:
    """One task for each club, so that an older drawing never follows a newer one."""
    while club_id in _stale:
        await asyncio.sleep(GATHER_TIME)
        watchers = [watcher for watcher in _stale.pop(club_id) if watcher.is_open]
        try:
            drawn = await in_read_thread(_draw_all, watchers)
        except DatabaseError as error:  # the next ping tries again
            logger.error("A club could not be read: %s", type(error).__name__)
        else:
            for watcher, parts in drawn.items():
                await watcher.show(parts)
    del _tasks[club_id]


def _draw_all(watchers: list[ClubConsumer]) -> dict[ClubConsumer, Parts | None]:
    by_path = defaultdict(list)
    for watcher in watchers:
        by_path[watcher.scope["path"]].append(watcher)
    drawn = {}
    for same_page in by_path.values():
        page = same_page[0].load()
        for watcher in same_page:
            with translation.override(watcher.language):
                drawn[watcher] = watcher.draw(page) if page else None
    return drawn
