"""Step 4: explaining why one move is better, by the main parts of the difference."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.search import playout
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals, mean_and_error, start_of
from games.rummy import Move, SeatView

from .facts import Prospect
from .sentences import Because
from .verdicts import Difference

DEALS_A_LAP, MOST_LAPS = 150, 3
SURE, VERY_SURE = 2.0, 4.0  # standard errors
SMALLEST_POINTS, SMALLEST_CHANCE = 3, 0.05  # the differences that are worth telling


class Part(NamedTuple):
    reason: Because
    column: int  # of a ledger
    is_wanted: bool  # whether the viewer gains by more of it


# A deal in which one of these happens after only one of the moves counts wholly to the first such.
EVENTS = (
    Part(Because.THEY_WENT_OUT, playout.THEY_WENT_OUT, False),
    Part(Because.THEY_TOOK, playout.THEY_TOOK, False),
    Part(Because.WENT_OUT, playout.WENT_OUT, True),
)
# These add up to the whole difference, but for a bonus for going out.
SUMS = (
    Part(Because.LAID, playout.LAID, True),
    Part(Because.CAUGHT, playout.CAUGHT, False),
    Part(Because.THEY_LAID, playout.THEY_LAID, False),
    Part(Because.THEY_WERE_CAUGHT, playout.THEY_WERE_CAUGHT, True),
)


def explain(view: SeatView, better: Move, worse: Move, ledgers: dict[Move, Records]) -> Difference:
    """Return how much better one move is, and why. `ledgers` has rollouts on the same deals."""
    ahead, behind = Prospect(view, better), Prospect(view, worse)
    points = round(gain(ledgers[better], ledgers[worse])[0])
    if behind.fine and behind.fine > points / 2:
        return Difference(points, {Because.LOSES_GAMBLE: behind.fine})
    parts = main_parts(_before_fine(ahead, ledgers[better]), _before_fine(behind, ledgers[worse]))
    return Difference(points, {part.reason: worth for part, worth in parts.items()})


def _before_fine(line: Prospect, ledgers: Records) -> Records:
    """The model counts the price of a lost gamble among the points laid."""
    ledgers = ledgers.copy()
    ledgers[:, [playout.MARGIN, playout.LAID]] += line.fine
    return ledgers


def play_until_clear(view: SeatView, better: Move, worse: Move, rng: Random) -> dict[Move, Records]:
    """Return the ledgers of two moves, with more deals while their difference is in doubt."""
    laps = []
    for _ in range(MOST_LAPS):
        deals = Deals(view, DEALS_A_LAP, rng)
        laps.append([play_to_the_end(view, move, deals) for move in (better, worse)])
        ahead, behind = np.hstack(laps)
        points, error = gain(ahead, behind)
        if points >= VERY_SURE * error and main_parts(ahead, behind):
            break
    return {better: ahead, worse: behind}


def play_to_the_end(view: SeatView, move: Move, deals: Deals) -> Records:
    """A ledger for each deal. Only the round's points count."""
    table, opening = start_of(view, move)
    table.target = 0
    return deals.ledgers(table, opening)


def gain(better: Records, worse: Records) -> tuple[float, float]:
    """The points between two moves' ledgers, and the standard error of that."""
    return mean_and_error(better[:, playout.MARGIN] - worse[:, playout.MARGIN])


def main_parts(better: Records, worse: Records) -> dict[Part, int]:
    """Return one event, or else the fewest sums, that make up most of the gain, with their points.

    It is empty if there are none, as when a bonus decides.
    """
    half = round(gain(better, worse)[0]) / 2
    for part, share in _shares_of_events(better, worse).items():
        is_likelier = _is_clear(_advantage(part, better, worse), SMALLEST_CHANCE)
        if round(share.mean()) > half and is_likelier and _is_clear(share, SMALLEST_POINTS):
            return {part: round(share.mean())}
    sums = {part: round(_advantage(part, better, worse).mean()) for part in SUMS}
    told = {}
    for part in sorted(sums, key=sums.__getitem__, reverse=True):
        if sums[part] < SMALLEST_POINTS:
            break
        told[part] = sums[part]
        if sum(told.values()) > half:
            return told
    return {}


def _shares_of_events(better: Records, worse: Records) -> dict[Part, Records]:
    """Return each event's share of the gain on each deal."""
    change, shares = better - worse, {}
    is_open = np.ones(len(change), bool)
    for part in EVENTS:
        decides = is_open & (change[:, part.column] != 0)
        shares[part] = change[:, playout.MARGIN] * decides
        is_open &= ~decides
    return shares


def _advantage(part: Part, better: Records, worse: Records) -> Records:
    change = better[:, part.column] - worse[:, part.column]
    return change if part.is_wanted else -change


def _is_clear(samples: Records, smallest: float) -> bool:
    mean, error = mean_and_error(samples)
    return mean >= max(smallest, SURE * error)
