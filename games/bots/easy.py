"""Sees only three cards of the pile, lays out at once, and throws without looking round."""

from random import Random

from games.rummy import Discard, Move, SeatView, Step
from games.rummy.legal import discards, lays, sure_takes, take_of

from .sight import draw_or_end, partners, size

DEEPEST_LOOK = 3
ATTENTION = 0.7  # the share of takes and calls that it notices


def notices(rng: Random) -> bool:
    return rng.random() < ATTENTION


def move(view: SeatView, rng: Random) -> Move:
    if view.step is Step.DRAW:
        return draw(view, rng, DEEPEST_LOOK)
    if possible := list(lays(view)):
        return max(possible, key=lambda lay: size(view, lay))
    return discard(view, rng)


def draw(view: SeatView, rng: Random, deepest_look: int) -> Move:
    for depth in sure_takes(view):
        in_sight = depth <= deepest_look or view.rules.takes_whole_pile
        free = depth == 1 and view.top_card_is_free
        top = view.pile[-1]
        wanted = not free or top.joker or len(partners(view.rules, top, view.hand)) > 1
        if in_sight and wanted and notices(rng):
            return take_of(view, depth)
    return draw_or_end(view)


def discard(view: SeatView, rng: Random) -> Discard:
    """Any card without a partner, whatever it is worth and whoever may want it."""

    def attachment(throw: Discard) -> tuple[bool, bool, float]:
        return throw.card.joker, bool(partners(view.rules, throw.card, view.hand)), rng.random()

    return min(discards(view), key=attachment)
