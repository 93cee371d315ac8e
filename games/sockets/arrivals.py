"""Storing that players' sockets have opened or closed, without making moves wait for a crowd.

Those that open together, as all do after a restart, are stored together.
"""

import asyncio
from collections import Counter
from functools import partial
from typing import NamedTuple

from django.db import IntegrityError

from accounts import pacing
from games.common.database import in_db_thread, in_read_thread
from games.tables import presence

from .notifications import users_with_notifications
from .throttle import MAX_SOCKETS_PER_PLAYER

BATCH_SIZE = 12
PAUSE = 0.2  # seconds in which the next batch of a burst gathers

Socket = tuple[int, int | None]  # a user's id, and a table's


class Arrival(NamedTuple):
    connection_id: int | None  # None if the player has too many sockets
    has_notifications: bool


_waiting: list[tuple[Socket, asyncio.Future[Arrival]]] = []
_task: asyncio.Task[None] | None = None
_departures: set[asyncio.Task[None]] = set()
_departing = asyncio.Lock()  # one at a time, so that a move waits for one at most


async def arrive(user_id: int, table_id: int | None) -> Arrival:
    global _task
    stored: asyncio.Future[Arrival] = asyncio.get_running_loop().create_future()
    _waiting.append(((user_id, table_id), stored))
    if _task is None or _task.done():
        _task = asyncio.create_task(_store_waiting())
    try:
        return await asyncio.shield(stored)
    except asyncio.CancelledError:  # it closed while it waited, and will not say so itself
        stored.add_done_callback(partial(_undo, user_id, table_id))
        raise


def _undo(user_id: int, table_id: int | None, stored: asyncio.Future[Arrival]) -> None:
    if not stored.exception() and (connection_id := stored.result().connection_id):
        depart(connection_id, user_id, table_id)


def depart(connection_id: int, user_id: int, table_id: int | None) -> None:
    """In a task of its own, as the server cancels a consumer that is slow to end."""
    task = asyncio.create_task(_store_departure(connection_id, user_id, table_id))
    _departures.add(task)  # the loop keeps only a weak reference
    task.add_done_callback(_departures.discard)


async def _store_departure(connection_id: int, user_id: int, table_id: int | None) -> None:
    async with _departing:
        # At a restart the pages come back, so the next process is left to say who did not.
        if not pacing.stopping.is_set():
            await in_db_thread(presence.disconnect, connection_id, user_id, table_id)


async def _store_waiting() -> None:
    while batch := _waiting[:BATCH_SIZE]:
        del _waiting[:BATCH_SIZE]
        await _answer(batch)
        is_burst = len(batch) + len(_waiting) > 1
        if is_burst and len(_waiting) < BATCH_SIZE:
            await asyncio.sleep(PAUSE)


async def _answer(batch: list[tuple[Socket, asyncio.Future[Arrival]]]) -> None:
    try:
        arrivals = await _store([socket for socket, _ in batch])
    except Exception as error:
        if len(batch) == 1 or not isinstance(error, IntegrityError):
            for _, stored in batch:
                stored.set_exception(error)
        else:  # a user or a table was deleted just now, which must not fail the others
            for waiting in batch:
                await _answer([waiting])
    else:
        for (_, stored), arrival in zip(batch, arrivals, strict=True):
            stored.set_result(arrival)


async def _store(sockets: list[Socket]) -> list[Arrival]:
    counts, notified = await in_read_thread(_look_up, {user_id for user_id, _ in sockets})
    admitted = {}
    for index, socket in enumerate(sockets):
        counts[socket[0]] += 1
        if counts[socket[0]] <= MAX_SOCKETS_PER_PLAYER:
            admitted[index] = socket
    connection_ids = await in_db_thread(presence.connect_all, list(admitted.values()))
    stored = dict(zip(admitted, connection_ids, strict=True))
    return [Arrival(stored.get(n), user_id in notified) for n, (user_id, _) in enumerate(sockets)]


def _look_up(user_ids: set[int]) -> tuple[Counter[int], set[int]]:
    return presence.count_sockets(user_ids), users_with_notifications(user_ids)
