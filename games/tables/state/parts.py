"""`TableState` and its parts. Moments are in seconds since 1970, and 0 for none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games import rummy
from games.leaderboards.careers import Career
from games.models import Clock, Status
from games.models.seat import STAND_IN_STATES, SeatStatus
from games.rummy.stacked import as_shown
from games.tables.kinds import KINDS, TableKind


@dataclass(frozen=True)
class GameState:
    """The cards, and how the play stands."""

    _cards: rummy.Game  # every hand, and so not for pages: they get a `view`
    version: int
    first_round: int
    deals: int | None
    is_last_round: bool
    commitment: str  # to the next deal's seed
    calls_until: float
    deadline: float
    is_idle: bool  # nobody has moved for a long time
    paused: bool
    paused_until: float
    proposal: str
    is_uncovered: bool  # the hand on turn, on a shared device

    def view(self, seat: int | None) -> rummy.SeatView:
        """Return the cards as one seat, or a spectator, may see them."""
        return as_shown(rummy.seat_view(self._cards, seat))

    @property
    def rules(self) -> rummy.Rules:
        return self._cards.rules

    @property
    def turn(self) -> int:
        return self._cards.turn

    @property
    def has_head_starts(self) -> bool:
        return any(self._cards.opening_scores)

    @property
    def reached_target(self) -> int | None:
        """The seat that has won on points, if any has. Of two partners, it is the lower."""
        return self._cards.winner


class SeatState(NamedTuple):
    number: int
    user_id: int | None
    name: str
    level: int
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
    fallback_level: int = 0
    career: Career | None = None
    missed_turn: bool = False
    former_terms: str = ""
    is_told: bool = False  # of the change from those
    came_late: bool = False
    plays_for_rating: bool = False
    holder: int = 0  # for a companion, the seat on whose device they play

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


class Admission(NamedTuple):
    """Who may come to the table."""

    admitted_ids: Sequence[int] | None = None  # the only ones, if the table's kind names any
    unwelcome_ids: Sequence[int] = ()  # removed by the host
    blocked_ids: Sequence[int] = ()  # by someone who sits here
    guests: bool = True  # the site's two switches
    invited_guests: bool = True
    latecomers: Sequence[tuple[int, str]] = ()  # the id and name of each who waits for a seat


class WaitingRoom(NamedTuple):
    """What only a table before its first deal has."""

    terms: str = ""
    starts_when_full: bool = False
    missing: Sequence[int] = ()  # the seats that the deal waits for to be at the page
    unaware: Sequence[int] = ()  # and those that it waits for to see a change of terms
    gone: Sequence[int] = ()  # those that it has waited long enough for
    host_has_gone: bool = False
    held_for_ids: Sequence[int] = ()  # those for whom a rematch keeps a seat
    declined: Sequence[str] = ()  # names, or "" for one who was invited by email
    companions: Sequence[tuple[int, str]] | None = None  # the only ones, if the kind names any
    head_starts: Sequence[int] = ()  # for each seat, under a handicap
    expected: Sequence[str] = ()  # the names of those who are invited, where the kind knows them
    other_games: Sequence[tuple[str, str]] = ()  # each one's code and players


class Ending(NamedTuple):
    """What only a finished table has. Each seat has its own result."""

    outcome: str = ""
    blocks: Sequence[Sequence[int]] = ()  # the ids of two here, of whom one blocks the other
    note: str = ""  # the kind's, untranslated
    has_rematch: bool = False
    rematch_seated_ids: Sequence[int] = ()
    rematch_invited_ids: Sequence[int] = ()
    is_measuring_luck: bool = False
    luck: Sequence[Sequence[float]] = ()  # each round's, for each seat
    best_card: Sequence[Any] = ()  # as in `GameLuck`
    computer_rating: Sequence[int] = ()  # of the one person, before the game and after it


@dataclass(frozen=True, eq=False)
class TableState:
    table_id: int
    code: str
    kind_name: str
    revision: int
    status: str
    host_id: int | None
    clock: int
    listed: bool
    rated: bool
    spectators: bool
    is_friendly: bool
    gives_awards: bool
    keeps_chat: bool
    game: GameState
    seats: tuple[SeatState, ...]
    admission: Admission
    waiting: WaitingRoom  # empty after the deal
    ending: Ending  # empty until the end

    def seat(self, number: int) -> SeatState | None:
        return self.seats[number - 1] if 1 <= number <= len(self.seats) else None

    def seat_of(self, user_id: int | None) -> SeatState | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)

    def device_of(self, number: int | None) -> list[int]:
        """Return the seats that are played on this seat's device, if it is shared."""
        companions = [seat.number for seat in self.seats if number and seat.holder == number]
        return [number, *companions] if number and companions else []

    def hand_of(self, number: int | None) -> int | None:
        """Return whose hand this seat's page shows. A shared one shows none until it is asked."""
        if self.status != Status.PLAYING or not (device := self.device_of(number)):
            return number
        return self.game.turn if self.game.is_uncovered and self.game.turn in device else None

    def partner_of(self, seat: SeatState) -> SeatState | None:
        side = self.game.rules.side_of(seat.number, len(self.seats))
        return next((self.seats[number - 1] for number in side if number != seat.number), None)

    @property
    def kind(self) -> TableKind:
        return KINDS[self.kind_name]

    @property
    def against_computers(self) -> bool:
        return sum(not seat.level for seat in self.seats) == 1

    @property
    def strongest_level(self) -> int:
        """Among the computers, of which there must be one, as they really played."""
        played = (seat.fallback_level or seat.level for seat in self.seats if seat.level)
        return max(played)

    @property
    def is_running(self) -> bool:
        return self.status in (Status.PLAYING, Status.BETWEEN_ROUNDS)

    @property
    def is_slow(self) -> bool:
        return self.clock >= Clock.DAY

    @property
    def empty_seats(self) -> int:
        return sum(seat.is_empty for seat in self.seats)

    @property
    def has_chat(self) -> bool:
        return self.status == Status.WAITING or self.keeps_chat or not self.against_computers

    @property
    def allows_hints(self) -> bool:
        return self.kind.offers_hints and self.against_computers
