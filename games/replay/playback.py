"""A record that has been played through once, so that any of its positions is a few moves away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from games import rummy
from games.models import Study, Table
from games.rummy.record import Position, Record, RecordedRound
from games.rummy.record.lines import meaningful_lines
from games.rummy.record.reading import read_lines
from games.rummy.record.replaying import Refused, check_opening, is_fair, play_round
from games.tables import history

STRIDE = 16  # moves between the positions that are kept
# A full garbage collection stops every table while it looks through the cached moves.
MAX_CACHED_MOVES = 25_000


@dataclass(frozen=True)
class Playback:
    record: Record
    kept: list[list[rummy.Game]]  # by round. Each opens with the totals of the rounds before it
    scores: rummy.Game  # holds only the opening scores and each round's result
    fair: bool | None
    turn_at_end: int | None  # if the record ends in the middle of a round
    refused: Refused | None  # an illegal move, before which `record` ends

    @property
    def lengths(self) -> list[int]:
        return [len(recorded.moves) for recorded in self.record.rounds]

    def position(self, round_number: int, at: int) -> Position:
        """After `at` moves of a round."""
        moves = self.record.rounds[round_number - 1].moves
        game = self.kept[round_number - 1][at // STRIDE]
        for seat, move, _line in moves[at - at % STRIDE : at]:
            game = rummy.apply(game, seat, move)
        return Position(game, moves[at] if at < len(moves) else None)

    def find(self, line: int) -> tuple[int, int]:
        """The round of the move on a line, and the number of moves before it."""
        return next(
            (number, [made.line for made in recorded.moves].index(line))
            for number, recorded in enumerate(self.record.rounds, start=1)
            if recorded.moves and recorded.moves[-1].line >= line
        )


class _PlayedRound(NamedTuple):
    recorded: RecordedRound  # up to an illegal move
    positions: tuple[Position, ...]
    is_proven: bool
    refused: Refused | None


def first_refusal(record: Record) -> Refused | None:
    """Keeps no positions, as the garbage collector stops every table to look through them."""
    return next((played.refused for played in _play_rounds(record) if played.refused), None)


def play_through(record: Record) -> Playback:
    rounds, kept, results, proven, refused = [], [], list[tuple[int, ...]](), [], None
    turn = None
    for played in _play_rounds(record):
        last = played.positions[-1].game
        rounds.append(played.recorded)
        kept.append([position.game for position in played.positions[::STRIDE]])
        results += last.results
        proven.append(played.is_proven)
        turn, refused = None if last.round_over else last.turn, played.refused
    scores = rummy.Game(record.rules, record.scores, tuple(results))
    legal = replace(record, rounds=tuple(rounds))
    return Playback(legal, kept, scores, is_fair(record, proven), turn, refused)


def _play_rounds(record: Record) -> Iterator[_PlayedRound]:
    """Up to the first illegal move. Raises Unreadable for a round that cannot open."""
    game = rummy.Game(record.rules, record.scores)
    for recorded in record.rounds:
        is_proven = check_opening(game, recorded)
        opened = rummy.open_round(rummy.Game(record.rules, game.totals), recorded.deal)
        positions, refused = play_round(opened, recorded.moves)
        game, legal = positions[-1].game, recorded.moves[: len(positions) - 1]
        yield _PlayedRound(replace(recorded, moves=legal), positions, is_proven, refused)
        if refused:
            return


def load(subject: Table | Study) -> Playback:
    if isinstance(subject, Study):
        return _load(subject, subject.code)
    rounds = history.shown_rounds(subject)
    # After a restore, the same rounds may have been played in another way.
    last_move = subject.moves.filter(round__lte=rounds).order_by("number").values_list("made_at")
    return _load(subject, (subject.code, rounds, last_move.last()))


def _cached_size(played: Playback) -> int:
    """Short records take room too, and one of any length must fit."""
    return min(max(sum(played.lengths), 500), MAX_CACHED_MOVES)


@cached(LRUCache(MAX_CACHED_MOVES, getsizeof=_cached_size), lock=Lock())
def _load(subject: Table | Study, version: object) -> Playback:
    if isinstance(subject, Study):
        return play_through(read_lines(meaningful_lines(subject.text)))
    return play_through(history.build_record(subject))
