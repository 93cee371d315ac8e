"""Games as plain text."""

from .lines import LARGEST
from .model import MoveLine, Record, RecordedRound
from .reading import read_record
from .replaying import Position, Replay, replay
from .writing import write_record

__all__ = [
    "LARGEST",
    "MoveLine",
    "Position",
    "Record",
    "RecordedRound",
    "Replay",
    "read_record",
    "replay",
    "write_record",
]
