"""A `TableState` in a broadcast. Within one process it is sent itself, and by Redis as JSON."""

import json
from functools import lru_cache
from typing import Any

from django.conf import settings

from games.common import broadcast
from games.leaderboards.careers import Career
from games.models import Table
from games.rummy.snapshot import load_game

from .building import build_state
from .parts import Admission, Ending, GameState, SeatState, TableState, WaitingRoom


def broadcast_state(table: Table) -> None:
    """After the commit, have `TableConsumer.table_changed` called for each of its open pages."""
    state = build_state(table)
    sent = _to_json(state, table) if settings.REDIS_URL else state
    broadcast.send(broadcast.table_group(table.pk), "table.changed", state=sent)


def state_from_broadcast(message: dict[str, Any]) -> TableState:
    sent: TableState | str = message["state"]
    return _from_json(sent) if isinstance(sent, str) else sent


def _to_json(state: TableState, table: Table) -> str:
    return json.dumps(vars(state) | {"game": vars(state.game) | {"_cards": table.snapshot}})


@lru_cache(maxsize=64)  # so that a table's spectators get the same state, and share a render
def _from_json(text: str) -> TableState:
    values = json.loads(text)
    seats = (SeatState(*seat) for seat in values["seats"])
    values["seats"] = tuple(s._replace(career=s.career and Career(*s.career)) for s in seats)
    values["game"] = GameState(**values["game"] | {"_cards": load_game(values["game"]["_cards"])})
    for name, part in (("admission", Admission), ("waiting", WaitingRoom), ("ending", Ending)):
        values[name] = part(*values[name])
    return TableState(**values)
