"""Broadcasts to open sockets, sent once the transaction has been committed."""

import asyncio
import logging
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.dispatch import Signal

logger = logging.getLogger(__name__)

EVERYONE, LOBBY = "everyone", "lobby"

messages_lost = Signal()  # this process's sockets may have missed a broadcast

_pending_tasks: set[asyncio.Task[None]] = set()
_server_loop: asyncio.AbstractEventLoop | None = None


def set_server_loop(loop: asyncio.AbstractEventLoop) -> None:
    """The in-memory layer wakes a socket only if the message is sent on that socket's loop."""
    global _server_loop
    _server_loop = loop


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def club_group(club_id: int) -> str:
    return f"club.{club_id}"


def club_changed(club_id: int) -> None:
    send(club_group(club_id), "page.changed")


def chat_changed(table_id: int) -> None:
    send(table_group(table_id), "chat.changed")


def lobby_changed() -> None:
    send(LOBBY, "page.changed")


def notifications_changed(user_id: int) -> None:
    send(user_group(user_id), "notifications.changed")


def access_changed(user_id: int) -> None:
    send(user_group(user_id), "access.changed")


def send(group: str, kind: str, **content: Any) -> None:
    transaction.on_commit(lambda: send_now(group, kind, **content))


def send_now(group: str, kind: str, **content: Any) -> None:
    delivery = _deliver(group, {"type": kind, **content})
    if _server_loop:
        _server_loop.call_soon_threadsafe(_start, delivery)
    else:  # a management command; this thread may have a loop that is not ours to use
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, delivery)


def _start(delivery: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(delivery)
    _pending_tasks.add(task)  # the loop keeps only a weak reference
    task.add_done_callback(_pending_tasks.discard)


async def _deliver(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)
    except Exception as error:  # the change is stored, and pages get it when they reconnect
        logger.error("A broadcast was lost: %s", type(error).__name__)
        await messages_lost.asend(None)
