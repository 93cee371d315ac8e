"""Digs as deep as it may, and gives no thought to who might want its discards."""

from random import Random

from games.rummy import Move, SeatView, Step

from . import medium, plain


def move(view: SeatView, rng: Random) -> Move:
    others = [held for seat, held in enumerate(view.hand_sizes, start=1) if seat != view.seat]
    if view.step is Step.DRAW and (min(others) == 1 or not view.stock_size):
        return medium.move(view, rng)  # on the round's last turn, anyone counts the cost
    return plain.move(view, rng)
