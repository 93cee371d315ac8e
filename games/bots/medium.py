"""A club player: sound rules of thumb about what lies in view, and no memory."""

from random import Random

from games.rummy import Add, Card, Lay, Move, SeatView, Step
from games.rummy.cards import without
from games.rummy.lays import Hand
from games.rummy.legal import discards, lays, sure_takes, take_of
from games.rummy.scoring import hand_points, points

from .sight import draw_or_end, fits_a_meld, gap, layable, partners, size

LAYS_COMPARED = 8  # jokers can give a hand hundreds
SHORT_HAND = 2

# What each consideration is worth, in points.
DRAW = 4
CLOSE_PARTNER, GAPPED_PARTNER = 6, 3
GIFT = 12


def move(view: SeatView, rng: Random) -> Move:
    if view.step is Step.DRAW:
        worth = {depth: _take_worth(view, depth) for depth in sure_takes(view)}
        best = max(worth, key=worth.__getitem__, default=0)
        enough = DRAW if view.stock_size else 0
        return take_of(view, best) if best and worth[best] > enough else draw_or_end(view)
    if biggest := sorted(lays(view), key=lambda lay: size(view, lay))[-LAYS_COMPARED:]:
        return max(reversed(biggest), key=lambda lay: _lay_worth(view, lay))
    return discard(view)


def discard(view: SeatView) -> Move:
    return min(discards(view), key=lambda throw: (_keep_worth(view, throw.card), throw.card.joker))


def _end_is_near(view: SeatView) -> bool:
    others = [held for seat, held in enumerate(view.hand_sizes, start=1) if seat != view.seat]
    return min(others) <= SHORT_HAND or view.stock_size < view.seats


def _take_worth(view: SeatView, depth: int) -> float:
    taken = view.pile[-depth:]
    gained = hand_points(view.rules, layable(view, view.hand + taken))
    gained -= hand_points(view.rules, layable(view, view.hand))
    # Loose cards are material for melds early in a round, and a burden late in it.
    loose = hand_points(view.rules, taken) - gained
    return gained - loose * (0.6 if _end_is_near(view) else 0.1)


def _lay_worth(view: SeatView, lay: Lay | Add) -> int:
    """Its points and those that can still follow, so that one meld does not spoil two."""
    later = layable(view, without(view.hand, lay.cards))
    return hand_points(view.rules, lay.cards + later)


def _keep_worth(view: SeatView, card: Card) -> float:
    if card.joker:
        return float("inf")
    rules = view.rules
    worth = sum(
        GAPPED_PARTNER if gap(rules, card, partner) == 2 else CLOSE_PARTNER
        for partner in partners(rules, card, view.hand)
    )
    if fits_a_meld(view, card) or Hand(rules, (*view.pile, card)).can_meld({card}):
        worth += GIFT
    return worth - points(rules, card) * (1.0 if _end_is_near(view) else 0.1)
