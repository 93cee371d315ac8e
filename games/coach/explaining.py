"""Step 4: explaining why one move is better, by the largest part of the difference and a fact."""

from typing import NamedTuple

import numpy as np

from games.bots.search import playout
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals, mean_and_error, start_of
from games.rummy import Move, SeatView

from .facts import Contrast, Prospect, fact_behind
from .remarks import Remarks
from .sentences import Because

SURE = 2.0  # standard errors
SMALLEST_SHARE = 2.0  # points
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
# The other deals are split by where the points went.
SUMS = (
    Part(Because.LAID, playout.LAID, True),
    Part(Because.CAUGHT, playout.CAUGHT, False),
    Part(Because.THEY_LAID, playout.THEY_LAID, False),
    Part(Because.THEY_WERE_CAUGHT, playout.THEY_WERE_CAUGHT, True),
)


def explain(view: SeatView, better: Move, worse: Move, ledgers: dict[Move, Records]) -> Remarks:
    """Explain in the present tense. `ledgers` has each move's rollouts, on the same deals."""
    pair, rollouts = (
        Contrast(Prospect(view, better), Prospect(view, worse)),
        (ledgers[better], ledgers[worse]),
    )
    part = largest_part(*rollouts)
    if part is None:
        return (pair.of_better(Because.OVERALL, points=round(gain(*rollouts)[0])),)
    tell = pair.of_better if part.is_wanted else pair.of_worse
    points, count = figures(part, *rollouts)
    opponent = 3 - view.seat if view.seat and view.seats == 2 else None
    effect = tell(part.reason, seat=opponent, points=points, count=count)
    fact = fact_behind(part.reason, pair)
    return (fact, effect) if fact else (effect,)


def play_to_the_end(view: SeatView, move: Move, deals: Deals) -> Records:
    """A ledger for each deal. Only the round's points count."""
    table, opening = start_of(view, move)
    table.target = 0
    return deals.ledgers(table, opening)


def gain(better: Records, worse: Records) -> tuple[float, float]:
    """The points between two moves' ledgers, and the standard error of that."""
    return mean_and_error(better[:, playout.MARGIN] - worse[:, playout.MARGIN])


def split(better: Records, worse: Records) -> dict[Part, Records]:
    """Each part's share of the gain on each deal. Only a bonus for going out is left over."""
    change, shares = better - worse, {}
    is_open = np.ones(len(change), bool)
    for part in EVENTS:
        decides = is_open & (change[:, part.column] != 0)
        shares[part] = change[:, playout.MARGIN] * decides
        is_open &= ~decides
    return shares | {part: _advantage(part, better, worse) * is_open for part in SUMS}


def largest_part(better: Records, worse: Records) -> Part | None:
    """Of those that are no noise, and whose own figure speaks for the better move."""
    shares = split(better, worse)
    clear = [
        part
        for part, share in shares.items()
        if _is_clear(share, SMALLEST_SHARE)
        and _is_clear(
            _advantage(part, better, worse), SMALLEST_CHANCE if part in EVENTS else SMALLEST_POINTS
        )
    ]
    return max(clear, key=lambda part: shares[part].mean(), default=None)


def figures(part: Part, better: Records, worse: Records) -> tuple[int, int]:
    """The higher and the lower chance of an event, in percent; or a sum's difference, and 0."""
    low, high = sorted(ledgers[:, part.column].mean() for ledgers in (better, worse))
    return (round(100 * high), round(100 * low)) if part in EVENTS else (round(high - low), 0)


def _advantage(part: Part, better: Records, worse: Records) -> Records:
    change = better[:, part.column] - worse[:, part.column]
    return change if part.is_wanted else -change


def _is_clear(samples: Records, smallest: float) -> bool:
    mean, error = mean_and_error(samples)
    return mean >= max(smallest, SURE * error)
