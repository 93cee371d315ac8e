"""A read-only copy of all that pages show of a table. It is what a broadcast carries."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings

from games import rummy
from games.common import broadcast
from games.leaderboards import ratings
from games.models import Award, Kind, Seat, Status, Table
from games.rummy.shuffle import digest
from games.rummy.snapshot import load_game

from . import clocks, sql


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
    agrees: bool = False
    claimant_id: int | None = None
    must_act: bool = False
    # What the finished game gave, and the wins so far among the same people.
    points: int = 0
    rating_change: int | None = None
    wins: int | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.user_id or self.level)

    @property
    def is_awaited(self) -> bool:
        """Whether the game is waiting for the person in this seat."""
        return self.must_act and not (self.level or self.stand_in)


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
        """The cards as one seat, or a spectator, may see them."""
        return _seat_view(self, seat)

    def seat_of(self, user_id: int | None) -> SeatState | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

    @property
    def against_computers(self) -> bool:
        return sum(not seat.level for seat in self.seats) == 1

    @property
    def has_chat(self) -> bool:
        return self.status == Status.WAITING or not self.against_computers

    @property
    def allows_hints(self) -> bool:
        return self.kind == Kind.GAME and self.against_computers


@lru_cache(maxsize=64)  # one move asks for the same view several times
def _seat_view(state: TableState, seat: int | None) -> rummy.SeatView:
    return rummy.seat_view(state._game, seat)


def build_state(table: Table) -> TableState:
    seats = tuple(_seat_state(table, seat) for seat in table.seating)
    return TableState(
        table_id=table.pk,
        code=table.code,
        kind=table.kind,
        status=table.status,
        host_id=table.host_id,
        version=table.version,
        revision=table.revision,
        commitment=digest(table.next_seed),
        calls_until=_timestamp(table.calls_until),
        deadline=_timestamp(table.deadline),
        clock=table.clock,
        listed=table.listed,
        rated=table.rated,
        spectators=table.spectators,
        starts_when_full=table.starts_when_full,
        paused=table.paused,
        proposal=table.proposal,
        gives_awards=table.gives_awards,
        outcome=table.outcome,
        has_rematch=table.rematch_id is not None,
        seats=_with_results(table, seats) if table.status == Status.FINISHED else seats,
        _game=table.game,
    )


def load_newer_state(state: TableState) -> TableState | None:
    """The stored table, if it has changed since `state`. Every ping of every page asks this."""
    newer = sql.select(Table, "id = %s AND revision > %s", state.table_id, state.revision)
    return build_state(newer[0]) if newer else None


def broadcast_state(table: Table) -> None:
    """Within one process the state itself is sent. Through Redis it goes as JSON."""
    state = build_state(table)
    sent = json.dumps(vars(state) | {"_game": table.snapshot}) if settings.REDIS_URL else state
    broadcast.send(broadcast.table_group(table.pk), "table.changed", state=sent)


def state_from_broadcast(message: dict[str, Any]) -> TableState:
    sent: TableState | str = message["state"]
    return _parse_state(sent) if isinstance(sent, str) else sent


@lru_cache(maxsize=64)  # every socket at a table gets the same text
def _parse_state(text: str) -> TableState:
    values = json.loads(text)
    seats = tuple(SeatState(*seat) for seat in values["seats"])
    return TableState(**values | {"seats": seats, "_game": load_game(values["_game"])})


def _seat_state(table: Table, seat: Seat) -> SeatState:
    return SeatState(
        number=seat.number,
        user_id=seat.user_id,
        name=seat.name,
        level=seat.level,
        ready=seat.ready,
        took_hints=seat.took_hints,
        is_guest=seat.is_guest,
        connected=seat.connected,
        stand_in=seat.stand_in,
        agrees=seat.agrees,
        claimant_id=seat.claimant_id,
        must_act=clocks.must_act(table, seat),
    )


def _with_results(table: Table, seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    awards = {award.user_id: award for award in Award.objects.filter(seat__table=table)}
    wins: Counter[int | None] = Counter()
    if table.company:
        same_people = Award.objects.filter(
            seat__table__company=table.company, won=True, voided=False
        )
        wins.update(same_people.values_list("user", flat=True))

    def with_result(seat: SeatState) -> SeatState:
        if table.company and seat.user_id:
            seat = seat._replace(wins=wins[seat.user_id])
        if award := awards.get(seat.user_id or 0):
            change = None if award.mu_change is None else ratings.in_points(award.mu_change)
            seat = seat._replace(points=award.points, rating_change=change)
        return seat

    return tuple(map(with_result, seats))


def _timestamp(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
