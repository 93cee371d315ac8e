"""Puzzles about laying out, proved by trying every way to play the turn."""

from collections.abc import Callable
from dataclasses import replace

from games.bots.memory import unseen_cards
from games.bots.sight import layable, size
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Add, Lay, Move, SeatView, Step, Take
from games.rummy.judge import depth_of
from games.rummy.layouts import TooManyLayoutsError, WayToLay, layouts, view_after
from games.rummy.legal import lays, take_of, takeable

from ..book import Puzzle

MOST_LAYOUTS = 400  # a hand with more is a chore
MOVES = range(2, 6)  # in a solution, where a take counts as one

Goal = Callable[[WayToLay], bool]


def find(view: SeatView, record: str) -> Puzzle | None:
    try:
        return _find(view, record)
    except TooManyLayoutsError:
        return None


def may_go_out(view: SeatView) -> bool:
    """A quick test that rules out most positions."""
    hands = [view.hand + view.pile[-depth:] for depth in takeable(view)] or [view.hand]
    return any(len(hand) - len(layable(view, hand)) <= 1 for hand in hands)


def _find(view: SeatView, record: str) -> Puzzle | None:
    takes = [take_of(view, depth) for depth in takeable(view)]
    starts: list[Take | None] = [*takes] if view.step is Step.DRAW else [None]
    ways = [(start, way) for start in starts for way in layouts(view, start, MOST_LAYOUTS)]
    if not ways:
        return None
    kind = PuzzleKind.GO_OUT if any(way.goes_out for _, way in ways) else PuzzleKind.MOST_POINTS
    most = max(way.points for _, way in ways)

    def meets_goal(way: WayToLay) -> bool:
        return way.goes_out if kind is PuzzleKind.GO_OUT else way.points >= most

    start, best = max((pair for pair in ways if meets_goal(pair[1])), key=lambda p: p[1].points)
    position = view_after(view, start) if start else view
    solution = (*filter(None, [start]), *_in_fewest_moves(position, best))
    trap = _greedy_mistake(position, meets_goal)
    depth = depth_of(view.pile, start) if start else 0
    if len(solution) not in MOVES or not (trap or (kind is PuzzleKind.GO_OUT and depth > 1)):
        return None
    if isinstance(trap, Add) and trap.meld > len(view.melds):
        return None  # it could not be named, as its meld is not yet on the table
    if start and _a_draw_may_do(view, meets_goal):
        return None
    difficulty = 850 + 90 * len(solution) + 40 * len(takes) + (300 if trap else 0)
    return Puzzle(kind, record, difficulty, solution, best.points, trap)


def _greedy_mistake(view: SeatView, meets_goal: Goal) -> Move | None:
    """Lay out the most cards at a time, and return the move that puts the goal out of reach."""
    laid = 0
    while possible := list(lays(view)):
        move = max(possible, key=lambda lay: size(view, lay))
        rest = layouts(view, move)
        if not any(meets_goal(way._replace(points=laid + way.points)) for way in rest):
            return move
        laid += min(way.points for way in rest)
        view = view_after(view, move)
    return None


def _a_draw_may_do(view: SeatView, meets_goal: Goal) -> bool:
    hands = (tuple(sorted((*view.hand, card))) for card in unseen_cards(view))
    drawn = (replace(view, step=Step.PLAY, hand=hand) for hand in hands)
    return any(meets_goal(way) for position in drawn for way in layouts(position))


def _in_fewest_moves(view: SeatView, way: WayToLay) -> list[Lay | Add]:
    """The search lays one card at a time. A person lays each meld's cards together."""
    grown, end = [], view
    for move in way.moves:
        end = view_after(end, move)
        grown.append(move.meld if isinstance(move, Add) else len(end.melds))
    moves: list[Lay | Add] = []
    for number in dict.fromkeys(grown):
        cards = end.melds[number - 1].cards
        if number > len(view.melds):
            moves.append(Lay(cards))
        else:
            before = view.melds[number - 1].cards
            moves.append(Add(tuple(card for card in cards if card not in before), number))
    return moves
