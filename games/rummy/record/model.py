"""A record: a game, or a position with some moves. docs/records.md gives its text form."""

from dataclasses import dataclass
from typing import NamedTuple

from ..moves import Move
from ..rules import Rules
from ..shuffle import Proof
from ..state import Deal


class MoveLine(NamedTuple):
    seat: int
    move: Move
    line: int = 0


@dataclass(frozen=True, slots=True)
class RecordedRound:
    deal: Deal
    moves: tuple[MoveLine, ...] = ()
    proof: Proof | None = None
    number: int = 1
    line: int = 0


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    names: tuple[str, ...]  # empty for a seat that the record does not name
    scores: tuple[int, ...]
    rounds: tuple[RecordedRound, ...]
