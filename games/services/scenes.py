"""All that pages show of a table at one moment, in a form that travels between processes."""

import json
from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from games import rummy
from games.models import Award, Status, Table
from games.rummy.shuffle import digest
from games.rummy.snapshot import load_game


class Chair(NamedTuple):
    number: int
    user_id: int | None
    name: str
    level: str
    ready: bool
    took_hints: bool
    points: int  # the experience that the finished game gave

    @property
    def is_empty(self) -> bool:
        return not (self.user_id or self.level)


@dataclass(frozen=True, eq=False)
class Scene:
    table_id: int
    code: str
    kind: str
    status: str
    host_id: int | None
    version: int
    revision: int
    commitment: str  # to the next deal's seed
    calls_until: float
    chairs: tuple[Chair, ...]
    _game: rummy.Game

    def view(self, seat: int | None) -> rummy.SeatView:
        """The only way to the cards."""
        return rummy.seat_view(self._game, seat)

    def seat_of(self, user_id: int | None) -> int | None:
        return next((c.number for c in self.chairs if user_id and c.user_id == user_id), None)

    @property
    def against_computers(self) -> bool:
        return sum(not chair.level for chair in self.chairs) == 1

    @property
    def url(self) -> str:
        return f"/t/{self.code}/"


def scene_of(table: Table) -> Scene:
    points: dict[int, int] = {}
    if table.status == Status.FINISHED:
        points = dict(Award.objects.filter(seat__table=table).values_list("seat", "points"))
    return Scene(
        table_id=table.pk,
        code=table.code,
        kind=table.kind,
        status=table.status,
        host_id=table.host_id,
        version=table.version,
        revision=table.revision,
        commitment=digest(table.next_seed),
        calls_until=_seconds(table.calls_until),
        chairs=tuple(
            Chair(s.number, s.user_id, s.name, s.level, s.ready, s.took_hints, points.get(s.pk, 0))
            for s in table.seating
        ),
        _game=table.game,
    )


def dump_scene(table: Table) -> str:
    scene = scene_of(table)
    values: dict[str, Any] = {field.name: getattr(scene, field.name) for field in fields(Scene)}
    return json.dumps(values | {"_game": table.snapshot})


# Every socket at a table gets the same text.
@lru_cache(maxsize=64)
def load_scene(text: str) -> Scene:
    values = json.loads(text)
    chairs = tuple(Chair(*chair) for chair in values["chairs"])
    return Scene(**values | {"chairs": chairs, "_game": load_game(values["_game"])})


def _seconds(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
