"""Puzzles about one choice, kept only where long rollouts leave no doubt."""

from dataclasses import replace
from random import Random

import numpy as np

from games.bots import options
from games.bots.model.network import load
from games.bots.model.translation import table_of
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals
from games.coach import Because, Remarks, explaining
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Move, SeatView, Step, legal_moves, seat_view

from ..book import Puzzle

LEAD, SURE = 15, 4  # the points, and standard errors, by which the answer beats every other move
SEEDS, DEALS = 3, 400  # each seed must find that lead by itself
FIRST_LOOK = 60  # deals
PROMISING = 15  # the lead that the network must see before any rollout is spent
GIFTS = {Because.THEY_TOOK, Because.THEY_LAID, Because.THEY_WENT_OUT}

Ledgers = dict[Move, Records]


def favourite(view: SeatView) -> Move | None:
    """The network's move, if it is far enough ahead of the others to be worth weighing."""
    rank = options.draws if view.step is Step.DRAW else options.throws
    first, *rest = rank(view, table_of(view), load("expert"))
    return first.move if rest and first.value - rest[0].value >= PROMISING else None


def find(view: SeatView, record: str, answer: Move, rng: Random) -> Puzzle | None:
    if min(gain for gain, _ in leads(weigh(view, FIRST_LOOK, rng), answer).values()) < LEAD:
        return None
    runs = []
    for _ in range(SEEDS):
        runs.append(weigh(view, DEALS, rng))
        if any(gain < max(LEAD, SURE * error) for gain, error in leads(runs[-1], answer).values()):
            return None
    ledgers = {move: np.vstack([run[move] for run in runs]) for move in runs[0]}
    ahead = leads(ledgers, answer)
    trap = min(ahead, key=ahead.__getitem__)
    reasons = _reasons(view, answer, ledgers)
    if any(why[-1].reason is Because.OVERALL for why in reasons.values()):
        return None
    kind = PuzzleKind.DIG_OR_DRAW if view.step is Step.DRAW else PuzzleKind.SAFE_DISCARD
    if kind is PuzzleKind.SAFE_DISCARD and GIFTS.isdisjoint(why.reason for why in reasons[trap]):
        return None
    lead = round(ahead[trap][0])
    difficulty = 1500 + 70 * len(ahead) - 6 * min(lead, 80)
    return Puzzle(kind, record, difficulty, (answer,), lead, trap, reasons)


def explain_again(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle with reasons from the coach as it is now."""
    if not puzzle.reasons:
        return puzzle
    view = seat_view(puzzle.game, puzzle.game.turn)
    ledgers = weigh(view, DEALS, Random(puzzle.number))
    return replace(puzzle, reasons=_reasons(view, puzzle.solution[0], ledgers))


def _reasons(view: SeatView, answer: Move, ledgers: Ledgers) -> dict[Move, Remarks]:
    others = (move for move in ledgers if move != answer)
    return {move: explaining.explain(view, answer, move, ledgers) for move in others}


def weigh(view: SeatView, number: int, rng: Random) -> Ledgers:
    """Every legal move, played to the round's end on the same guessed deals."""
    deals = Deals(view, number, rng)
    return {move: explaining.play_to_the_end(view, move, deals) for move in legal_moves(view)}


def leads(ledgers: Ledgers, answer: Move) -> dict[Move, tuple[float, float]]:
    """How far the answer is ahead of each other move, and the standard error of that."""
    others = (move for move in ledgers if move != answer)
    return {move: explaining.gain(ledgers[answer], ledgers[move]) for move in others}
