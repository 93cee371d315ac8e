"""All that pages show of a table at one moment, in a form that travels between processes."""

import json
from collections import Counter
from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings

from games import rummy
from games.common import broadcast
from games.leaderboards import ratings
from games.models import Award, Status, Table
from games.rummy.shuffle import digest
from games.rummy.snapshot import load_game


class SeatState(NamedTuple):
    number: int
    user_id: int | None
    name: str
    level: str
    ready: bool = False
    took_hints: bool = False
    is_guest: bool = False
    connected: bool = False
    stand_in: bool = False
    has_left: bool = False
    agrees: bool = False
    claimant_id: int | None = None
    # What the finished game gave, and the wins so far among the same people.
    points: int = 0
    rating_change: int | None = None
    wins: int | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.user_id or self.level)


@dataclass(frozen=True, eq=False)
class TableState:
    table_id: int
    code: str
    kind: str
    status: str
    host_id: int | None
    version: int
    revision: int
    commitment: str  # to the next deal's seed
    calls_until: float
    deadline: float
    clock: int
    listed: bool
    rated: bool
    spectators: bool
    starts_when_full: bool
    paused: bool
    proposal: str
    gives_awards: bool
    outcome: str
    has_rematch: bool
    seats: tuple[SeatState, ...]
    _game: rummy.Game

    def view(self, seat: int | None) -> rummy.SeatView:
        """The only way to the cards."""
        return rummy.seat_view(self._game, seat)

    def seat_of(self, user_id: int | None) -> int | None:
        return next((c.number for c in self.seats if user_id and c.user_id == user_id), None)

    @property
    def against_computers(self) -> bool:
        return sum(not chair.level for chair in self.seats) == 1

    @property
    def has_chat(self) -> bool:
        return self.status == Status.WAITING or not self.against_computers

    @property
    def url(self) -> str:
        return f"/t/{self.code}/"


def build_state(table: Table) -> TableState:
    seats = tuple(SeatState(*_read_chair(seat)) for seat in table.seating)
    return TableState(
        **dict(zip(_AS_STORED, _read_table(table), strict=True)),
        table_id=table.pk,
        commitment=digest(table.next_seed),
        calls_until=_seconds(table.calls_until),
        deadline=_seconds(table.deadline),
        has_rematch=table.rematch_id is not None,
        seats=_with_results(table, seats) if table.status == Status.FINISHED else seats,
        _game=table.game,
    )


_AS_STORED = (
    *("code", "kind", "status", "host_id", "version", "revision", "clock", "listed", "rated"),
    *("spectators", "starts_when_full", "paused", "proposal", "gives_awards", "outcome"),
)
_read_table = attrgetter(*_AS_STORED)
_read_chair = attrgetter(*SeatState._fields[: SeatState._fields.index("points")])


def _with_results(table: Table, seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    awards = {award.user_id: award for award in Award.objects.filter(seat__table=table)}
    wins: Counter[int | None] = Counter()
    if table.company:
        same_people = Award.objects.filter(
            seat__table__company=table.company, won=True, voided=False
        )
        wins.update(same_people.values_list("user", flat=True))

    def with_result(chair: SeatState) -> SeatState:
        if table.company and chair.user_id:
            chair = chair._replace(wins=wins[chair.user_id])
        if award := awards.get(chair.user_id or 0):
            change = None if award.mu_change is None else ratings.in_points(award.mu_change)
            chair = chair._replace(points=award.points, rating_change=change)
        return chair

    return tuple(map(with_result, seats))


def dump_state(table: Table) -> str:
    state = build_state(table)
    values: dict[str, Any] = {
        field.name: getattr(state, field.name) for field in fields(TableState)
    }
    return json.dumps(values | {"_game": table.snapshot})


# Every socket at a table gets the same text.
@lru_cache(maxsize=64)
def load_state(text: str) -> TableState:
    values = json.loads(text)
    seats = tuple(SeatState(*chair) for chair in values["seats"])
    return TableState(**values | {"seats": seats, "_game": load_game(values["_game"])})


def _seconds(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0


def broadcast_state(changed: Table) -> None:
    state = dump_state(changed) if settings.REDIS_URL else build_state(changed)
    broadcast.send(broadcast.table_group(changed.pk), "table.changed", state=state)
