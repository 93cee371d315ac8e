"""The puzzles that ship with the site, one to a line of puzzles.jsonl."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from games.coach import Because, Difference
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Game, Move, parse_move
from games.rummy.record import read_record, replay

BOOK = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    kind: PuzzleKind
    record: str  # of a round, up to the position
    difficulty: int  # on the scale of the ratings
    solution: tuple[Move, ...]
    points: int  # what the solution lays out, or wins over the next best move
    trap: Move | None = None  # the most tempting wrong move
    reasons: dict[Move, Difference] = field(default_factory=dict)  # against each wrong move
    number: int = 0  # never changes, as addresses and stored attempts name it
    rules: str = "swedish"  # as in the record, which is slow to read for every puzzle
    seats: int = 2

    @cached_property
    def game(self) -> Game:
        return replay(read_record(self.record)).game

    def dump(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "kind": self.kind,
            "rules": self.rules,
            "seats": self.seats,
            "difficulty": self.difficulty,
            "solution": [*map(str, self.solution)],
            "points": self.points,
            "trap": self.trap and str(self.trap),
            "reasons": {
                str(move): [points, {effect.name: worth for effect, worth in effects.items()}]
                for move, (points, effects) in self.reasons.items()
            },
            "record": self.record,
        }

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(
            PuzzleKind(data["kind"]),
            data["record"],
            data["difficulty"],
            tuple(map(parse_move, data["solution"])),
            data["points"],
            parse_move(data["trap"]) if data["trap"] else None,
            {
                parse_move(move): Difference(points, {Because[e]: n for e, n in effects.items()})
                for move, (points, effects) in data["reasons"].items()
            },
            data["number"],
            data["rules"],
            data["seats"],
        )


def read_book(path: Path) -> dict[int, Puzzle]:
    puzzles = (Puzzle.load(json.loads(line)) for line in path.read_text().splitlines())
    return {puzzle.number: puzzle for puzzle in puzzles}


@cache
def all_puzzles() -> dict[int, Puzzle]:
    return read_book(BOOK)
