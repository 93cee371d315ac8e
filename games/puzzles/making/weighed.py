"""Puzzles about one choice, kept only where long rollouts leave no doubt."""

from random import Random

import numpy as np

from games.bots import options
from games.bots.model.network import load, network_name
from games.bots.model.translation import table_of
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals
from games.coach import Because, Difference, explaining
from games.coach.puzzle_kinds import PuzzleKind
from games.rummy import Move, SeatView, Step, legal_moves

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
    first, *rest = rank(view, table_of(view), load(network_name("expert", view.rules)))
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
    if not all(why.effects for why in reasons.values()):
        return None
    kind = PuzzleKind.DIG_OR_DRAW if view.step is Step.DRAW else PuzzleKind.SAFE_DISCARD
    if kind is PuzzleKind.SAFE_DISCARD and GIFTS.isdisjoint(reasons[trap].effects):
        return None
    lead = round(ahead[trap][0])
    difficulty = 1500 + 70 * len(ahead) - 6 * min(lead, 80)
    return Puzzle(kind, record, difficulty, (answer,), lead, trap, reasons)


def _reasons(view: SeatView, answer: Move, ledgers: Ledgers) -> dict[Move, Difference]:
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
