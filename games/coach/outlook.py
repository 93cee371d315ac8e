"""How a turn could have gone on after a move, if all that could be laid out was."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from games.bots import medium
from games.bots.search.rollouts import view_after
from games.bots.sight import points_gained
from games.rummy import Add, Cards, Lay, Move, SeatView, Step, Take
from games.rummy.judge import debt_of, depth_of


class Outlook(NamedTuple):
    laid: int  # points
    left: Cards

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1


def outlook(view: SeatView, first: Take | Lay | Add) -> Outlook:
    laid = 0
    move: Move = first
    if isinstance(first, Take):
        view = _after_take(view, depth_of(view.pile, first))
        move = medium.move(view, Random(0))
    while isinstance(move, Lay | Add):
        laid += points_gained(view, move)
        view = view_after(view, move)
        if not view.hand:
            break
        move = medium.move(view, Random(0))
    return Outlook(laid, view.hand)


def _after_take(view: SeatView, depth: int) -> SeatView:
    hand = tuple(sorted(view.hand + view.pile[-depth:]))
    return replace(
        view, step=Step.PLAY, hand=hand, pile=view.pile[:-depth], owed=debt_of(view, depth)
    )
