"""Playing rounds between computers, and looking for a puzzle in each position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from games import bots, rummy
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Draw, Game, SeatView, Step, Take
from games.rummy.judge import depth_of
from games.rummy.legal import calls, lays
from games.rummy.record import MoveLine, Record, RecordedRound, write_record
from games.rummy.shuffle import deal_from
from games.rummy.state import Deal

from ..book import Puzzle
from . import proved, weighed

LEVELS = ("easy", "medium", "medium", "hard")  # drawn for each seat, for a mix of styles

# Of every 32 puzzles. "Dig or draw" has as many of each answer, so that neither is a good guess.
DIG, DRAW = "dig", "draw"
SHARES = {
    PuzzleKind.GO_OUT: 10,
    PuzzleKind.MOST_POINTS: 11,
    DIG: 4,
    DRAW: 4,
    PuzzleKind.SAFE_DISCARD: 3,
}


def puzzles(
    game: Game,
    wanted: int,
    seed: int,
    levels: Sequence[str] = LEVELS,
    only: PuzzleKind | None = None,
) -> Iterator[Puzzle]:
    """Yield puzzles from first rounds of a new game, at most one of each kind from a round.

    The same seed gives the same puzzles.
    """
    room = Counter({group: -(-wanted * share // 32) for group, share in SHARES.items()})
    room = Counter({only: wanted}) if only else room
    for number in count():
        rng = Random(f"puzzles {seed} {number}")
        open_groups = set(+room)
        for view, record in _positions(game, levels, rng):
            if puzzle := _puzzle_at(view, record, open_groups, rng):
                room[_group(puzzle)] -= 1
                open_groups -= (
                    {DIG, DRAW} if puzzle.kind is PuzzleKind.DIG_OR_DRAW else {puzzle.kind}
                )
                yield replace(puzzle, rules=str(game.rules), seats=game.seats)
        if not +room:
            return


def _group(puzzle: Puzzle) -> str:
    if puzzle.kind is PuzzleKind.DIG_OR_DRAW:
        return DRAW if puzzle.solution == (Draw(),) else DIG
    return puzzle.kind


def _puzzle_at(view: SeatView, record: str, room: set[str], rng: Random) -> Puzzle | None:
    is_drawing = view.step is Step.DRAW
    is_worth_a_search = PuzzleKind.MOST_POINTS in room or (
        PuzzleKind.GO_OUT in room and proved.may_go_out(view)
    )
    if is_worth_a_search and (is_drawing or view.history[-1].move == Draw()):
        puzzle = proved.find(view, record)
        if puzzle and puzzle.kind in room:
            return puzzle
    if is_drawing:
        answer = weighed.favourite(view) if room & {DIG, DRAW} and view.stock_size else None
        is_a_dig = isinstance(answer, Take) and depth_of(view.pile, answer) > 1
        is_wanted = DRAW in room if answer == Draw() else DIG in room and is_a_dig
    else:
        is_wanted = PuzzleKind.SAFE_DISCARD in room
        answer = weighed.favourite(view) if is_wanted and not any(lays(view)) else None
    return weighed.find(view, record, answer, rng) if answer and is_wanted else None


def _positions(game: Game, levels: Sequence[str], rng: Random) -> Iterator[tuple[SeatView, str]]:
    levels = rng.choices(levels, k=game.seats)
    deck = list(game.rules.deck(game.seats))
    rng.shuffle(deck)
    deal = deal_from(game, tuple(deck), 1)
    game = rummy.open_round(game, deal)
    while not game.round_over:
        view = rummy.seat_view(game, game.turn)
        is_opening = len(game.history) <= 2 * game.seats  # which is much the same each time
        if not is_opening and not any(calls(view)):
            yield view, _record(deal, game)
        move = bots.choose(view, levels[game.turn - 1], rng.getrandbits(32))
        assert move is not None
        game = rummy.apply(game, game.turn, move)


def _record(deal: Deal, game: Game) -> str:
    moves = tuple(MoveLine(event.seat, event.move) for event in game.history)
    return write_record(Record(game.rules, (), (), (RecordedRound(deal, moves),)))
