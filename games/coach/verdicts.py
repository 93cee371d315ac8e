"""The coach's opinion of one decision, and the JSON in which it is stored."""

from dataclasses import dataclass
from typing import Any, Self

from games.rummy import Move, parse_move
from games.rummy.cards import parse_cards, write_cards

from .reasons import Because, Remark


@dataclass(frozen=True, slots=True)
class Verdict:
    """A mistake has `better` and `points`, a clearly best move has `gain`, and both a reason."""

    line: int
    move: Move  # the one made
    better: Move | None = None
    points: int = 0  # what the move cost, against `better`
    gain: int = 0  # what it won, against the next best move
    reason: Remark | None = None

    def dump(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "move": str(self.move),
            "better": str(self.better) if self.better else None,
            "points": self.points,
            "gain": self.gain,
            "reason": _dump_remark(self.reason) if self.reason else None,
        }

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(
            line=data["line"],
            move=parse_move(data["move"]),
            better=parse_move(data["better"]) if data["better"] else None,
            points=data["points"],
            gain=data["gain"],
            reason=_load_remark(data["reason"]) if data["reason"] else None,
        )


def _dump_remark(remark: Remark) -> dict[str, Any]:
    return {
        "name": remark.reason.name,
        "cards": write_cards(remark.cards),
        "seat": remark.seat,
        "points": remark.points,
        "count": remark.count,
    }


def _load_remark(data: dict[str, Any]) -> Remark:
    cards = parse_cards(data["cards"])
    return Remark(Because[data["name"]], cards, data["seat"], data["points"], data["count"])
