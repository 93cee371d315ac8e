"""What every socket does: check where it comes from, know its player, and read messages."""

import json
import logging
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.translation import gettext as _
from redis import RedisError

from accounts.guests import get_player
from accounts.limits import client_ip
from accounts.models import Site, User
from games.common import broadcast
from games.common.database import in_db_thread
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import FormData, get_field
from games.tables import presence

from . import throttle
from .notifications import render_notifications

logger = logging.getLogger(__name__)

RELOAD, TRY_AGAIN, STAY_CLOSED = 4000, 4001, 4002  # close codes that tell a page what to do
PONG = "<!--pong-->"


class RejectConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()


class PlayerConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    player: User | None = None
    table_id: int | None = None
    connection_id: int | None = None
    is_open = False
    address = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except (OSError, RedisError) as error:
            logger.error("A socket could not use the channel layer: %s", type(error).__name__)
            await send({"type": "websocket.close", "code": TRY_AGAIN})
        finally:  # however it ended
            _open.discard(self)
            await self._depart()

    def identify(self, request: HttpRequest) -> User | None:
        return get_player(request)

    async def admit(self) -> bool:
        """Get ready to serve, or say that this socket is not welcome."""
        return True

    async def opened(self) -> None:
        pass

    async def catch_up(self) -> None:
        """Make up for a broadcast that was lost, or is still on its way."""

    async def handle(self, action: str, fields: FormData) -> None:
        raise ActionError(_("That message could not be understood."))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit another thread to close old connections, on every message.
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
                await self.notify(_("That could not be saved just now. Please try again."))
            else:
                await self.hang_up(TRY_AGAIN)

    async def connect(self) -> None:
        self.groups: list[str] = []
        self.request = self._request()
        # A socket has a task, and so a language, of its own.
        translation.activate(translation.get_language_from_request(self.request))
        if not (self._is_from_this_site() and await self._is_welcome()):
            return await self.hang_up()
        await self.accept()
        self.is_open, self.bucket = True, throttle.TokenBucket()
        if await self._has_too_many():
            await self.notify(_("Spelbordet is open in too many tabs. Close some and reload."))
            return await self.hang_up(STAY_CLOSED)
        _open.add(self)
        await self.listen(broadcast.EVERYONE)
        await self.opened()
        if self.player:
            await self.notifications_changed({})
            self.connection_id = await in_db_thread(presence.connect, self.player.pk, self.table_id)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def hang_up(self, code: int | None = None) -> None:
        self.is_open = False
        await self.close(code)

    async def listen(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.bucket.hit():
            await self.notify(_("That was too many messages in a short time."))
            return await self.hang_up(TRY_AGAIN)
        try:
            fields = _fields(text_data or "")
            action = get_field(fields, "action") or "move"
            if action == "ping":
                await self.catch_up()
                await self.send(PONG)
            else:
                await self.handle(action, fields)
        except USER_ERRORS as refusal:
            await self.refused(error_message(refusal))

    async def send(self, text_data: str) -> None:
        if self.is_open:
            await self.base_send({"type": "websocket.send", "text": text_data})

    async def refused(self, sentence: str) -> None:
        await self.notify(sentence)

    async def notify(self, sentence: str, kind: str = "error") -> None:
        markup = '<div id="notices" hx-swap-oob="innerHTML"><p class="{}">{}</p></div>'
        await self.send(format_html(markup, kind, sentence))

    async def access_changed(self, message: dict[str, Any]) -> None:
        player = await in_db_thread(self._identify)
        if player is None or player != self.player or player.is_barred:
            await self.hang_up(RELOAD)
        else:
            self.player = player

    async def notifications_changed(self, message: dict[str, Any]) -> None:
        await self.send(await in_db_thread(render_notifications, self.player))

    async def chat_changed(self, message: dict[str, Any]) -> None:
        pass

    async def banner_changed(self, message: dict[str, Any]) -> None:
        banner = Site(banner_sv=message["sv"], banner_en=message["en"]).banner
        await self.send(format_html('<p id="banner" hx-swap-oob="innerHTML">{}</p>', banner))

    async def _has_too_many(self) -> bool:
        if self.player:
            return (
                await in_db_thread(self.player.connections.count) >= throttle.MAX_SOCKETS_PER_PLAYER
            )
        self.address = client_ip(self.request)
        return (
            sum(other.address == self.address for other in _open)
            >= throttle.MAX_SOCKETS_PER_ADDRESS
        )

    async def _depart(self) -> None:
        for group in self.groups:
            with suppress(OSError, RedisError):
                await self.channel_layer.group_discard(group, self.channel_name)
        if self.player and self.connection_id:
            await in_db_thread(
                presence.disconnect, self.connection_id, self.player.pk, self.table_id
            )

    async def _is_welcome(self) -> bool:
        self.player = await in_db_thread(self._identify)
        if self.player:
            if self.player.is_barred:
                return False
            await self.listen(broadcast.user_group(self.player.pk))
        return await self.admit()

    @property
    def origin(self) -> str:
        return str(self.request.META.get("HTTP_ORIGIN") or settings.SITE_URL)

    def _request(self) -> HttpRequest:
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        request.META = {
            "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
            for name, value in self.scope["headers"]
        }
        request.META["REMOTE_ADDR"] = (self.scope.get("client") or ["127.0.0.1"])[0]
        return request

    def _is_from_this_site(self) -> bool:
        host, origin = (self.request.META.get(name, "") for name in ("HTTP_HOST", "HTTP_ORIGIN"))
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        # Only a browser can be tricked into lending its cookies, and a browser names its origin.
        return origin in ("", settings.SITE_URL, f"http://{host}", f"https://{host}")

    def _identify(self) -> User | None:
        request = HttpRequest()
        request.session = SessionStore(self.request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = auth.get_user(request)
        return self.identify(request)


_open: set[PlayerConsumer] = set()


@receiver(broadcast.messages_lost)
async def hang_up_all(**kwargs: Any) -> None:
    """Pages then say that they are offline, connect again and get the whole state."""
    for socket in list(_open):
        if socket.is_open:
            await socket.hang_up(TRY_AGAIN)


def _fields(text: str) -> MultiValueDict[str, str]:
    """A message is a form as JSON: each value a string, a number or a list of them."""
    if len(text) > throttle.MAX_MESSAGE_SIZE:
        raise ActionError(_("That message is too long."))
    try:
        form = json.loads(text)
        values = {k: v if isinstance(v, list) else [v] for k, v in form.items() if k != "HEADERS"}
    except (ValueError, AttributeError, RecursionError):
        raise ActionError(_("That message could not be understood.")) from None
    return MultiValueDict(
        {
            name: [str(v).encode(errors="replace").decode() for v in vs]
            for name, vs in values.items()
        }
    )


class SiteConsumer(PlayerConsumer):
    async def admit(self) -> bool:
        return self.player is not None
