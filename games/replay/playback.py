"""A record that has been played through once, so that any of its positions is a few moves away."""

from dataclasses import dataclass, replace
from functools import lru_cache

from accounts.pacing import paced
from games import rummy
from games.models import Study, Table
from games.rummy.record import Position, Record
from games.rummy.record.lines import meaningful_lines
from games.rummy.record.reading import read_lines
from games.rummy.record.replaying import Refused, check_opening, is_fair, play_round
from games.tables import history

STRIDE = 16  # moves between the positions that are kept


@dataclass(frozen=True)
class Playback:
    record: Record
    kept: list[list[rummy.Game]]  # by round. Each opens with the totals of the rounds before it
    scores: rummy.Game  # holds only the opening scores and each round's result
    fair: bool | None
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


def play_through(record: Record) -> Playback:
    """Up to the first illegal move. Raises Unreadable for a round that cannot open."""
    game, refused = rummy.Game(record.rules, record.scores), None
    rounds, kept, results, proven = [], [], list[tuple[int, ...]](), []
    for recorded in paced(record.rounds, writes=False):
        proven.append(check_opening(game, recorded))
        opened = rummy.open_round(rummy.Game(record.rules, game.totals), recorded.deal)
        positions, refused = play_round(opened, paced(recorded.moves, writes=False))
        game = positions[-1].game
        rounds.append(replace(recorded, moves=recorded.moves[: len(positions) - 1]))
        kept.append([position.game for position in positions[::STRIDE]])
        results += game.results
        if refused:
            break
    scores = rummy.Game(record.rules, record.scores, tuple(results))
    played = replace(record, rounds=tuple(rounds))
    return Playback(played, kept, scores, is_fair(record, proven), refused)


def load(subject: Table | Study) -> Playback:
    if isinstance(subject, Study):
        return _load(subject, subject.code)
    rounds = history.shown_rounds(subject)
    # After a restore, the same rounds may have been played in another way.
    last_move = subject.moves.filter(round__lte=rounds).order_by("number").values_list("made_at")
    return _load(subject, (subject.code, rounds, last_move.last()))


@lru_cache(maxsize=16)
def _load(subject: Table | Study, version: object) -> Playback:
    if isinstance(subject, Study):
        return play_through(read_lines(paced(meaningful_lines(subject.text), writes=False)))
    return play_through(history.build_record(subject))
