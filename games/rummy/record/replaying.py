"""Playing a record's moves through the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import apply, open_round
from ..faults import Fault, Unreadable
from ..reasons import IllegalMove
from ..shuffle import proves
from ..state import Game
from .model import MoveLine, Record


class Position(NamedTuple):
    game: Game
    next_move: MoveLine | None  # None after a round's last move


class Refused(NamedTuple):
    line: int
    illegal: IllegalMove


@dataclass(frozen=True, slots=True)
class Replay:
    rounds: tuple[tuple[Position, ...], ...]  # every position reached, round by round
    game: Game  # the last of them
    refused: Refused | None
    fair: bool | None  # None if the record carries no proof

    def decisions(self, seat: int) -> Iterator[tuple[Game, MoveLine]]:
        """Each move that `seat` made, with the game before it."""
        for positions in self.rounds:
            for game, made in positions:
                if made and made.seat == seat:
                    yield game, made


def replay(record: Record) -> Replay:
    """Play up to the first illegal move. Raises Unreadable for a round that cannot open."""
    game = Game(record.rules, record.scores)
    rounds, proven, refused = [], [], None
    for recorded in record.rounds:
        if not game.round_over:
            raise Unreadable(Fault.ROUND_NOT_OVER, recorded.line)
        if game.winner:
            raise Unreadable(Fault.GAME_WON, recorded.line)
        proven.append(recorded.proof is not None and proves(recorded.proof, game, recorded.deal))
        game = open_round(game, recorded.deal)
        positions = []
        for made in recorded.moves:
            try:
                before, game = game, apply(game, made.seat, made.move)
            except IllegalMove as illegal:
                refused = Refused(made.line, illegal)
                break
            positions.append(Position(before, made))
        rounds.append((*positions, Position(game, None)))
        if refused:
            break
    has_proof = any(recorded.proof for recorded in record.rounds)
    return Replay(tuple(rounds), game, refused, all(proven) if has_proof else None)
