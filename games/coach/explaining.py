"""Why one move is better than another: the largest part of the difference, and a fact behind it."""

from games.bots.search.compiled import Records
from games.rummy import Move, SeatView

from . import parts
from .contrast import Contrast, Line
from .facts import fact_behind
from .remarks import Remarks
from .sentences import Because


def explain(view: SeatView, better: Move, worse: Move, ledgers: dict[Move, Records]) -> Remarks:
    """In the present tense. `ledgers` has each move's rollouts, on the same deals."""
    pair, rollouts = (
        Contrast(Line(view, better), Line(view, worse)),
        (ledgers[better], ledgers[worse]),
    )
    part = parts.largest_part(*rollouts)
    if part is None:
        return (pair.of_better(Because.OVERALL, points=round(parts.gain(*rollouts)[0])),)
    tell = pair.of_better if part.is_wanted else pair.of_worse
    points, count = parts.figures(part, *rollouts)
    opponent = 3 - view.seat if view.seat and view.seats == 2 else None
    effect = tell(part.reason, seat=opponent, points=points, count=count)
    fact = fact_behind(part.reason, pair)
    return (fact, effect) if fact else (effect,)
