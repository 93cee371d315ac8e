"""Like easy, but sees only two cards of the pile, and sometimes forgets the others' melds."""

from random import Random

from games.rummy import Add, Move, SeatView, Step
from games.rummy.legal import lays

from . import easy
from .sight import size

DEEPEST_LOOK = 2
GLANCE = 0.5  # the share of turns at which she looks at the others' melds


def move(view: SeatView, rng: Random) -> Move:
    if view.step is Step.DRAW:
        return easy.draw(view, rng, DEEPEST_LOOK)
    possible = list(lays(view))
    if not view.owed and rng.random() >= GLANCE:
        possible = [lay for lay in possible if not _is_on_anothers_meld(view, lay)]
    if possible:
        return max(possible, key=lambda lay: size(view, lay))
    return easy.discard(view, rng)


def _is_on_anothers_meld(view: SeatView, move: Move) -> bool:
    return isinstance(move, Add) and view.melds[move.meld - 1].owner != view.seat
