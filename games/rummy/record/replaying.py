"""Playing a record's moves through the engine."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import apply, open_round
from ..faults import Fault, Unreadable
from ..reasons import IllegalMove
from ..shuffle import proves
from ..state import Game
from .model import MoveLine, Record, RecordedRound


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
        proven.append(check_opening(game, recorded))
        positions, refused = play_round(open_round(game, recorded.deal), recorded.moves)
        rounds.append(positions)
        game = positions[-1].game
        if refused:
            break
    return Replay(tuple(rounds), game, refused, is_fair(record, proven))


def check_opening(game: Game, recorded: RecordedRound) -> bool:
    """Whether the round's deal follows from its proof. Raises Unreadable if it cannot open."""
    if not game.round_over:
        raise Unreadable(Fault.ROUND_NOT_OVER, recorded.line)
    if game.winner:
        raise Unreadable(Fault.GAME_WON, recorded.line)
    # The lot picks who starts round 1 only, so a record that begins later may name anyone.
    is_cut = recorded.number > 1 and not game.results
    return recorded.proof is not None and proves(
        recorded.proof, game, recorded.deal, any_starter=is_cut
    )


def play_round(
    game: Game, moves: Iterable[MoveLine]
) -> tuple[tuple[Position, ...], Refused | None]:
    positions, refused = [], None
    for made in moves:
        try:
            before, game = game, apply(game, made.seat, made.move)
        except IllegalMove as illegal:
            refused = Refused(made.line, illegal)
            break
        positions.append(Position(before, made))
    return (*positions, Position(game, None)), refused


def is_fair(record: Record, proven: list[bool]) -> bool | None:
    return all(proven) if any(recorded.proof for recorded in record.rounds) else None
