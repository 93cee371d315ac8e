"""Asking the database whether a table has changed. A table's pages all ping at the same moment."""

import asyncio

from games.common.database import in_read_thread
from games.tables.state import TableState, load_newer_state

_queued: dict[tuple[int, int], asyncio.Task[TableState | None]] = {}


async def newer_state(state: TableState) -> TableState | None:
    """Those who ask before the query has started share its answer."""
    key = state.table_id, state.revision

    def read() -> TableState | None:
        del _queued[key]
        return load_newer_state(state)

    if (answer := _queued.get(key)) is None:
        answer = _queued[key] = asyncio.create_task(in_read_thread(read))
    return await asyncio.shield(answer)  # one socket's closing must not cancel it for the others
