"""A stacked pile as a weaker player remembers it."""

from dataclasses import replace
from random import Random

from games.rummy import Card, Move, SeatView, Take
from games.rummy.judge import debt_of, depth_of
from games.rummy.legal import take_of

from .memory import unseen_cards
from .sight import partners

MIXED_UP = 0.25  # the share of forgotten cards that are remembered as a similar one


def as_recalled(view: SeatView, retention: float, rng: Random) -> SeatView:
    """Return the view with a pile from which cards have faded.

    `retention` is the chance that a card outlasts each one that is laid on top of it.
    """
    unseen, pile = list(unseen_cards(view)), list[Card]()
    for covers, card in enumerate(reversed(view.pile)):
        if rng.random() < retention**covers:
            pile.insert(0, card)
        elif rng.random() < MIXED_UP and (similar := partners(view.rules, card, unseen)):
            pile.insert(0, rng.choice(similar))
            unseen.remove(pile[0])
    return replace(view, pile=tuple(pile), history=())


def on_true_pile(move: Move, imagined: SeatView, view: SeatView) -> Move:
    """Return the move in `view` that was meant by one in `imagined`, which has another pile."""
    if not isinstance(move, Take):
        return move
    is_free = not debt_of(imagined, depth_of(imagined.pile, move))
    return take_of(view, 1 if is_free else len(view.pile))
