"""The yardstick that the levels are measured against. Nobody meets it at a table."""

from random import Random

from games.rummy import Move, SeatView, Step
from games.rummy.legal import discards, lays, sure_takes, take_of
from games.rummy.scoring import points

from .sight import draw_or_end, is_loner, size


def move(view: SeatView, rng: Random) -> Move:
    """Take the deepest card, lay all that can be laid, and throw the highest loner."""
    if view.step is Step.DRAW:
        depths = sure_takes(view)
        return take_of(view, depths[-1]) if depths else draw_or_end(view)
    if possible := list(lays(view)):
        return max(possible, key=lambda lay: size(view, lay))
    return max(
        discards(view),
        key=lambda throw: (is_loner(view, throw.card), points(view.rules, throw.card), throw.card),
    )
