"""The coach's opinion of one decision, and the JSON in which it is stored."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from games.rummy import Move, parse_move

from .remarks import Remarks
from .sentences import Because


class Difference(NamedTuple):
    """What rollouts say of two moves."""

    points: int
    effects: dict[Because, int]  # that make up most of those points, the largest first


@dataclass(frozen=True, slots=True)
class Verdict:
    """A mistake has `better` and `points`, and a clearly best move has `worse` and `gain`."""

    line: int
    move: Move  # the one made
    better: Move | None = None
    points: int = 0  # what the move cost, against `better`
    worse: Move | None = None  # the next best move
    gain: int = 0  # what the move won, against `worse`
    reasons: Remarks = ()  # only for those that the review tells of
    as_good: tuple[Move, ...] = ()  # as `better`
    at_stake: Because | None = None  # MISSED_WIN or GAVE_AWAY, for a mistake that may cost the game

    def dump(self) -> dict[str, Any]:
        """Return all but the reasons, which a review stores in words."""
        data = {
            "line": self.line,
            "move": str(self.move),
            "better": self.better and str(self.better),
            "points": self.points,
            "worse": self.worse and str(self.worse),
            "gain": self.gain,
            "at_stake": self.at_stake and self.at_stake.name,
            "as_good": [str(move) for move in self.as_good],
        }
        return {key: value for key, value in data.items() if value or key == "line"}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(
            line=data["line"],
            move=parse_move(data["move"]),
            better=parse_move(data["better"]) if data.get("better") else None,
            points=data.get("points", 0),
            worse=parse_move(data["worse"]) if data.get("worse") else None,
            gain=data.get("gain", 0),
            as_good=tuple(map(parse_move, data.get("as_good", []))),
            at_stake=Because[data["at_stake"]] if "at_stake" in data else None,
        )
