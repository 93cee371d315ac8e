"""Where a turn in a puzzle about laying out goes wrong, found by trying every way to play it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games import rummy
from games.bots.sight import size
from games.coach.facts import Prospect
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Add, Draw, End, Game, Lay, Move, SeatView, Take
from games.rummy.legal import lays
from games.rummy.scoring import laid_points

from .book import Puzzle


class Fork(NamedTuple):
    """A position in which one move keeps the puzzle's goal within reach, and another does not."""

    view: SeatView
    better: Move
    worse: Move
    take: Take | None  # with which the turn began, before this position


def slip_in(puzzle: Puzzle, made: Sequence[Move]) -> Fork:
    """Return the first move of a wrong answer after which the goal was out of reach."""
    turn, move = next((t, move) for t, move in _steps(puzzle, made) if not t.keeps_goal(move))
    legal = sorted(rummy.legal_moves(turn.view), key=turn.size_of, reverse=True)
    in_the_answer = (step for step in puzzle.solution if step in legal)
    return turn.fork(next(filter(turn.keeps_goal, [*in_the_answer, *legal])), move)


def trap_in(puzzle: Puzzle, made: Sequence[Move]) -> Fork | None:
    """Return the most tempting slip that a right answer avoided: the largest lay, or drawing."""
    steps = list(_steps(puzzle, made))
    slips = [
        (turn.size_of(lay), turn, move, lay)
        for turn, move in steps
        for lay in lays(turn.view)
        if not turn.keeps_goal(lay)
    ]
    if slips:
        _size, turn, move, lay = max(slips, key=lambda slip: slip[0])
        return turn.fork(move, lay)
    (turn, move), blind = steps[0], Draw() if puzzle.game.stock else End()
    return turn.fork(move, blind) if blind in rummy.legal_moves(turn.view) else None


class _Turn(NamedTuple):
    puzzle: Puzzle
    view: SeatView
    laid: int  # so far
    take: Take | None

    def keeps_goal(self, move: Move) -> bool:
        if isinstance(move, Draw | End):  # no puzzle is kept that a lucky card would solve
            return False
        if self.puzzle.kind is PuzzleKind.GO_OUT:
            return Prospect(self.view, move).may_go_out
        return self.laid + Prospect(self.view, move).most_points >= self.puzzle.points

    def size_of(self, move: Move) -> tuple[int, ...]:
        return size(self.view, move) if isinstance(move, Lay | Add) else ()

    def fork(self, better: Move, worse: Move) -> Fork:
        return Fork(self.view, better, worse, self.take)


def points_since(start: Game, game: Game) -> int:
    """Return what the player on turn at `start` has laid out since."""
    before, after = (laid_points(g.rules, g.melds, g.seats)[start.turn - 1] for g in (start, game))
    return after - before


def _steps(puzzle: Puzzle, made: Sequence[Move]) -> Iterator[tuple[_Turn, Move]]:
    game, seat, take = puzzle.game, puzzle.game.turn, None
    for move in made:
        laid = points_since(puzzle.game, game)
        yield _Turn(puzzle, rummy.seat_view(game, seat), laid, take), move
        game, take = rummy.apply(game, seat, move), move if isinstance(move, Take) else take
