"""The base of every socket: it checks the origin, identifies the player and reads messages."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from functools import cached_property
from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from accounts.guests import get_player
from accounts.limits import client_ip
from accounts.links import origin_for_others
from accounts.models import Site, User
from games.common import broadcast
from games.common.database import in_read_thread
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import FormData, get_field
from games.common.markup import render_compact

from . import arrivals, handshake, throttle, upgrades
from .notifications import render_banner, render_notifications

logger = logging.getLogger(__name__)

RELOAD, TRY_AGAIN, STAY_CLOSED = 4000, 4001, 4002  # close codes that tell a page what to do
PONG = "pong"
LAYER_ERRORS: tuple[type[Exception], ...] = (OSError,)
if settings.REDIS_URL:  # a site without it is spared the library's memory
    from redis import RedisError

    LAYER_ERRORS += (RedisError,)

# Sockets open one at a time, so that a crowd of them leaves room for moves.
_opening = asyncio.Lock()
BROWSER_PATIENCE = 8  # seconds, after which a page has given a socket up and opened another


class RejectConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()


class PlayerConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses fill in the hooks from `identify` to `handle`."""

    player: User | None = None
    table_id: int | None = None
    connection_id: int | None = None
    is_open = False
    address = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except LAYER_ERRORS as error:
            logger.error("A socket could not use the channel layer: %s", type(error).__name__)
            await send({"type": "websocket.close", "code": TRY_AGAIN})
        finally:  # however it ended
            self.is_open = False
            _open_consumers.discard(self)
            await self._clean_up()

    def identify(self, request: HttpRequest) -> User | None:
        return get_player(request)

    async def admit(self) -> bool:
        """Subscribe and load what is needed. Return False to reject the socket."""
        return True

    async def on_open(self) -> None:
        pass

    async def on_presence_change(self) -> None:
        """The player's socket has been stored, or is about to be forgotten."""

    async def catch_up(self) -> None:
        """Send what has changed, in case a broadcast was lost or is still on its way."""

    async def handle(self, action: str, data: FormData) -> None:
        raise ActionError(_("That message could not be understood."))

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Call the message's handler, and answer a database error without a traceback.

        Unlike Channels, close no connections first: our database threads look after their own.
        """
        if not self.is_open and message["type"] not in (
            "websocket.connect",
            "websocket.disconnect",
        ):
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            logger.error("A socket could not use the database: %s", type(error).__name__)
            if message["type"] == "websocket.receive":
                await self.send_notice(_("That could not be saved just now. Please try again."))
            else:
                await self.close(TRY_AGAIN)

    async def connect(self) -> None:
        self.groups: list[str] = []
        self.request = handshake.build_request(self.scope)
        self.language = translation.get_language_from_request(self.request)
        translation.activate(self.language)
        asked_at = time.monotonic()
        async with _opening:
            if time.monotonic() - asked_at > BROWSER_PATIENCE:
                return await self.close()
            await self._open()
        if self.player and self.is_open:
            await self._store_arrival(self.player)

    async def _open(self) -> None:
        if not (handshake.is_from_this_site(self.request) and await self._authorize()):
            return await self.close()
        await self.accept()
        self.is_open, self.bucket = True, throttle.TokenBucket()
        if not self.player:
            self.address = client_ip(self.request)
            from_here = sum(other.address == self.address for other in _open_consumers)
            if from_here >= throttle.MAX_SOCKETS_PER_ADDRESS:
                return await self._refuse_as_too_many()
        _open_consumers.add(self)
        await self.subscribe(broadcast.EVERYONE)
        await self.on_open()
        # It may have changed while the page had no socket.
        banner = render_banner(await in_read_thread(Site.load))
        is_outdated = upgrades.is_outdated(self.scope["query_string"])
        await self.send(banner + upgrades.RELOAD_PAGE if is_outdated else banner)

    async def _store_arrival(self, player: User) -> None:
        self.connection_id, has_notifications = await arrivals.arrive(player.pk, self.table_id)
        if self.connection_id is None:
            return await self._refuse_as_too_many()
        await self.on_presence_change()
        if has_notifications:
            await self.notifications_changed({})
        else:
            await self.send(render_notifications(None))

    async def _refuse_as_too_many(self) -> None:
        await self.send_notice(_("Spelbordet is open in too many tabs. Close some and reload."))
        await self.close(STAY_CLOSED)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def close(self, code: int | None = None) -> None:
        self.is_open = False
        await super().close(code)

    async def subscribe(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.bucket.hit():
            await self.send_notice(_("That was too many messages in a short time."))
            return await self.close(TRY_AGAIN)
        try:
            data = _parse_message(text_data or "")
            action = get_field(data, "action") or "move"
            if action == "ping":
                await self.catch_up()
                await self.send(PONG)
            else:
                await self.handle(action, data)
        except USER_ERRORS as error:
            await self.send_notice(error_message(error))

    async def send(self, text: str, *, compress: bool = False) -> None:
        if self.is_open:
            event = {"type": "websocket.send", "text": text, "compress": compress}
            await AsyncConsumer.send(self, event)

    async def send_notice(self, text: str, level: str = "error") -> None:
        await self.send(render_compact("sockets/notice.html", {"text": text, "level": level}))

    async def access_changed(self, message: dict[str, Any]) -> None:
        player = await in_read_thread(self._identify)
        if player is None or player != self.player or player.is_barred:
            await self.close(RELOAD)
        else:
            self.player = player

    async def notifications_changed(self, message: dict[str, Any]) -> None:
        code = self.scope["url_route"]["kwargs"]["code"] if self.table_id else ""
        await self.send(await in_read_thread(render_notifications, self.player, code))

    async def chat_changed(self, message: dict[str, Any]) -> None:
        pass

    async def banner_changed(self, message: dict[str, Any]) -> None:
        await self.send(render_banner(Site(banner_sv=message["sv"], banner_en=message["en"])))

    async def _clean_up(self) -> None:
        if self.player and self.connection_id:
            arrivals.depart(self.connection_id, self.player.pk, self.table_id)
            await self.on_presence_change()
        for group in self.groups:
            with suppress(*LAYER_ERRORS):
                await self.channel_layer.group_discard(group, self.channel_name)

    async def _authorize(self) -> bool:
        self.player = await in_read_thread(self._identify)
        if self.player:
            if self.player.is_barred:
                return False
            await self.subscribe(broadcast.user_group(self.player.pk))
        return await self.admit()

    @cached_property
    def origin(self) -> str:
        return origin_for_others(self.request.META.get("HTTP_ORIGIN") or settings.SITE_URL)

    def _identify(self) -> User | None:
        return self.identify(handshake.authenticate(self.request))


_open_consumers: set[PlayerConsumer] = set()


@receiver(broadcast.messages_lost)
async def close_all_sockets(**kwargs: Any) -> None:
    """Pages then say that they are offline, connect again and get the whole state."""
    for consumer in list(_open_consumers):
        if consumer.is_open:
            await consumer.close(TRY_AGAIN)


class SiteConsumer(PlayerConsumer):
    async def admit(self) -> bool:
        return self.player is not None


def _parse_message(text: str) -> MultiValueDict[str, str]:
    """A message is a form as JSON: each value a string, a number or a list of them."""
    if len(text) > throttle.MAX_MESSAGE_SIZE:
        raise ActionError(_("That message is too long."))
    try:
        form = json.loads(text)
        values = {k: v if isinstance(v, list) else [v] for k, v in form.items()}
    except (ValueError, AttributeError, RecursionError):
        raise ActionError(_("That message could not be understood.")) from None
    return MultiValueDict(
        {
            name: [str(v).encode(errors="replace").decode() for v in vs]
            for name, vs in values.items()
        }
    )
