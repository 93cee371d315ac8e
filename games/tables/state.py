"""A read-only copy of all that pages show of a table. It is what a broadcast carries."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from accounts import relations
from accounts.models import Bond, Relation, Site
from games import rummy
from games.common import broadcast
from games.leaderboards import ratings
from games.leaderboards.careers import Career, career_before
from games.models import Award, Clock, Kind, Level, Seat, Status, Table
from games.models.invitation import InvitationKind
from games.models.placing import Placing
from games.models.seat import STAND_IN_STATES, SeatStatus
from games.rummy.shuffle import digest
from games.rummy.snapshot import load_game

from . import clocks


class SeatState(NamedTuple):
    number: int
    user_id: int | None
    name: str
    level: str
    state: str = SeatStatus.PLAYING
    ready: bool = False
    took_hints: bool = False
    is_guest: bool = False
    connected: bool = False
    agrees: bool = False
    claimant_id: int | None = None
    must_act: bool = False
    is_long_away: bool = False
    # The stored result, and the wins so far among the same people.
    place: int | None = None
    reason: str = ""
    points: int = 0
    rating_change: int | None = None
    voided: bool = False
    wins: int | None = None
    fallback_level: str = ""
    career: Career | None = None
    missed_turn: bool = False
    former_terms: str = ""
    is_told: bool = False  # of the change from those

    @property
    def is_empty(self) -> bool:
        return self.state == SeatStatus.EMPTY

    @property
    def is_playing(self) -> bool:
        """Whether a person plays their own cards here."""
        return self.state == SeatStatus.PLAYING

    @property
    def stand_in(self) -> bool:
        return self.state in STAND_IN_STATES

    @property
    def is_awaited(self) -> bool:
        """Whether the game is waiting for the person in this seat."""
        return self.must_act and self.is_playing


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
    is_idle: bool  # nobody has moved for a long time
    seats: tuple[SeatState, ...]
    _game: rummy.Game
    first_round: int = 1
    paused_until: float = 0
    keeps_chat: bool = False
    admits_guests: bool = True  # the site's two switches
    admits_invited_guests: bool = True
    club_id: int | None = None
    member_ids: Sequence[int] = ()
    deals: int | None = None  # only at a club's evening
    unwelcome_ids: Sequence[int] = ()  # removed by the host
    blocked_ids: Sequence[int] = ()  # by someone who sits here
    # Before the deal
    terms: str = ""
    missing: Sequence[int] = ()  # the seats that it waits for to be at the page
    unaware: Sequence[int] = ()  # and those that it waits for to see a change of terms
    gone: Sequence[int] = ()  # those that it has waited long enough for
    host_has_gone: bool = False
    held_for_ids: Sequence[int] = ()  # those for whom a rematch keeps a seat
    declined: Sequence[str] = ()  # names, or "" for one who was invited by email
    # After the game
    blocks: Sequence[Sequence[int]] = ()  # the ids of two here, of whom one blocks the other
    has_rematch: bool = False
    rematch_seated_ids: Sequence[int] = ()
    rematch_invited_ids: Sequence[int] = ()

    def view(self, seat: int | None) -> rummy.SeatView:
        """The cards as one seat, or a spectator, may see them."""
        return rummy.seat_view(self._game, seat)

    def seat(self, number: int) -> SeatState | None:
        return self.seats[number - 1] if 1 <= number <= len(self.seats) else None

    def seat_of(self, user_id: int | None) -> SeatState | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

    @property
    def against_computers(self) -> bool:
        return sum(not seat.level for seat in self.seats) == 1

    @property
    def strongest_level(self) -> str:
        """Among the computers, of which there must be one, as they really played."""
        played = (seat.fallback_level or seat.level for seat in self.seats if seat.level)
        return max(played, key=Level.values.index)

    @property
    def is_running(self) -> bool:
        return self.status in (Status.PLAYING, Status.BETWEEN_ROUNDS)

    @property
    def is_slow(self) -> bool:
        return self.clock >= Clock.DAY

    @property
    def reached_target(self) -> int | None:
        """The seat that has won on points. "Try again" stores no result, and so goes by this."""
        return self._game.winner

    @property
    def empty_seats(self) -> int:
        return sum(seat.is_empty for seat in self.seats)

    @property
    def has_chat(self) -> bool:
        return self.status == Status.WAITING or self.keeps_chat or not self.against_computers

    @property
    def allows_hints(self) -> bool:
        return self.kind == Kind.GAME and self.against_computers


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
        is_idle=timezone.now() - table.moved_at >= clocks.IDLE_TIMEOUT,
        seats=_with_results(table, seats) if table.status == Status.FINISHED else seats,
        _game=table.game,
        first_round=table.first_round,
        paused_until=_timestamp(table.paused_until),
        keeps_chat=table.keeps_chat,
        club_id=table.club_id,
        member_ids=table.member_ids,
        deals=table.deals,
        **_who_may_come(table),
    )


def load_newer_state(state: TableState) -> TableState | None:
    """The stored table, if it has changed since `state`. Every ping of every page asks this."""
    newer = Table.objects.filter(pk=state.table_id, revision__gt=state.revision).first()
    return build_state(newer) if newer else None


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
    parsed = (SeatState(*seat) for seat in values["seats"])
    seats = tuple(seat._replace(career=seat.career and Career(*seat.career)) for seat in parsed)
    return TableState(**values | {"seats": seats, "_game": load_game(values["_game"])})


def _seat_state(table: Table, seat: Seat) -> SeatState:
    return SeatState(
        number=seat.number,
        user_id=seat.user_id,
        name=seat.name,
        level=seat.level,
        fallback_level=seat.fallback_level,
        state=seat.state,
        ready=seat.ready,
        took_hints=seat.took_hints,
        is_guest=seat.is_guest,
        connected=seat.connected,
        agrees=seat.agrees,
        claimant_id=seat.claimant_id,
        must_act=clocks.must_act(table, seat),
        is_long_away=clocks.is_away_for(seat, clocks.AWAY_TIMEOUT),
        missed_turn=seat.missed_turn,
        former_terms=seat.former_terms,
        is_told=seat.told_at is not None,
    )


def _who_may_come(table: Table) -> dict[str, Any]:
    """These take queries, which a move with everyone present does not need."""
    if table.status == Status.FINISHED:
        has_guest = any(seat.is_guest for seat in table.people)
        switches = _guest_switches() if has_guest else {}
        return {"blocks": _blocks_within(table), **switches, **_rematch_fields(table.rematch)}
    is_waiting = table.status == Status.WAITING
    has_absent_guest = any(seat.is_guest and not seat.connected for seat in table.people)
    if not (is_waiting or (has_absent_guest and not table.against_computers)):
        return {}
    blocks = Relation.objects.filter(user__in=[s.user_id for s in table.people], kind=Bond.BLOCK)
    fields: dict[str, Any] = {
        "unwelcome_ids": tuple(table.unwelcome),
        "blocked_ids": tuple(blocks.values_list("other", flat=True)),
    }
    if not is_waiting:
        return fields
    declined = table.invitations.filter(declined=True).select_related("recipient").order_by("pk")
    return fields | {
        **_guest_switches(),
        "terms": table.terms,
        "missing": tuple(seat.number for seat in clocks.missing_seats(table)),
        "unaware": tuple(seat.number for seat in table.people if clocks.is_unaware(seat)),
        "gone": tuple(seat.number for seat in table.people if clocks.has_gone(table, seat)),
        "host_has_gone": clocks.host_has_gone(table),
        "held_for_ids": _held_for(table),
        # A name would tell the sender whose address it was.
        "declined": tuple(
            "" if i.kind == InvitationKind.BY_MAIL else i.recipient.name for i in declined
        ),
    }


def _guest_switches() -> dict[str, bool]:
    site = Site.load()
    return {
        "admits_guests": site.guests,
        "admits_invited_guests": site.guests or site.invited_guests,
    }


def _blocks_within(table: Table) -> tuple[tuple[int, int], ...]:
    ids = [seat.user_id for seat in table.people]
    blocks = Relation.objects.filter(user__in=ids, other__in=ids, kind=Bond.BLOCK).order_by("pk")
    return tuple(blocks.values_list("user", "other")) if len(ids) > 1 else ()


def _rematch_fields(rematch: Table | None) -> dict[str, Any]:
    if rematch is None or rematch.was_called_off:
        return {}
    has_room = any(seat.is_empty for seat in rematch.seating)
    return {
        "has_rematch": True,
        "rematch_seated_ids": tuple(seat.user_id for seat in rematch.people),
        "rematch_invited_ids": _held_for(rematch) if has_room else (),
    }


def _held_for(table: Table) -> tuple[int, ...]:
    holding = table.invitations.filter(kind=InvitationKind.REMATCH, declined=False)
    pairs = list(holding.order_by("pk").values_list("sender", "recipient"))
    blocks = relations.blocks_of(sender for sender, _ in pairs)
    return tuple(recipient for sender, recipient in pairs if recipient not in blocks[sender])


def _with_results(table: Table, seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    placings = {
        p.seat.number: p for p in Placing.objects.filter(seat__table=table).select_related("seat")
    }
    awards = {award.seat_id: award for award in Award.objects.filter(seat__table=table)}
    wins: dict[int, int] = {}
    if has_tally := table.company and not table.club_id:  # a club has its league
        same_people = Award.objects.filter(
            seat__table__company=table.company, seat__table__finished_at__lte=table.finished_at
        )
        won = same_people.filter(won=True, voided=False)
        wins = dict(won.values_list("user").annotate(Count("pk")))

    def with_result(seat: SeatState) -> SeatState:
        if not (placing := placings.get(seat.number)):
            return seat
        seat = seat._replace(place=placing.place, reason=placing.reason)
        if has_tally and seat.user_id:
            seat = seat._replace(wins=wins.get(seat.user_id, 0))
        if award := awards.get(placing.seat_id):
            seat = seat._replace(
                points=award.points,
                rating_change=ratings.change_of(award),
                voided=award.voided,
                career=career_before(award),
            )
        return seat

    return tuple(map(with_result, seats))


def _timestamp(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
