"""Every way in which a seat can lay out in one turn, found by exhaustive search."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .cards import Cards, without
from .judge import debt_of, depth_of, gamble_of, melds_after, settles
from .legal import lays
from .melds import SHORTEST
from .moves import Add, Call, Lay, Take
from .scoring import laid_points
from .state import Event, Gamble, Step
from .view import SeatView


class WayToLay(NamedTuple):
    """One way to lay out, after which the seat may discard."""

    moves: tuple[Lay | Add, ...]
    points: int
    left: Cards

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1


class TooManyLayoutsError(Exception):
    """Jokers, or a very large hand, give more ways than the search may try."""


def layouts(
    view: SeatView, first: Take | Lay | Add | None = None, most: int = 1500
) -> list[WayToLay]:
    """Those that can follow `first`, whose points count too. Each is reached in fewest moves."""
    before = _laid(view)
    queue: list[tuple[SeatView, tuple[Lay | Add, ...]]] = [
        (view_after(view, first) if first else view, ())
    ]
    seen = set()
    for position, moves in queue:  # which grows meanwhile
        for move in _smallest_lays(position):
            after = view_after(position, move)
            shapes = frozenset(frozenset(meld.cards) for meld in after.melds)
            key = after.hand, shapes, after.owed, _laid(after)
            if key not in seen:
                seen.add(key)
                queue.append((after, (*moves, move)))
        if len(queue) > most:
            raise TooManyLayoutsError
    return [
        WayToLay(moves, _laid(position) - before, position.hand)
        for position, moves in queue
        if not position.owed
    ]


def view_after(view: SeatView, move: Take | Lay | Add | Call) -> SeatView:
    """After a legal move that shows the seat no new card."""
    assert view.seat is not None
    if isinstance(move, Take):
        return _after_take(view, move)
    history = (*view.history, Event(view.seat, move))
    after = replace(view, melds=melds_after(view, move), history=history, idle_turns=0)
    if isinstance(move, Call):
        return replace(after, pile=view.pile[:-1], thrower=None)
    owed = frozenset() if settles(view, move) else view.owed
    return _with_hand(replace(after, owed=owed), without(view.hand, move.cards))


def _after_take(view: SeatView, take: Take) -> SeatView:
    assert view.seat is not None
    depth = depth_of(view.pile, take)
    taken, gamble = view.pile[-depth:], gamble_of(view, depth)
    owed = frozenset() if gamble is Gamble.LOST else debt_of(view, depth)
    after = replace(
        view,
        step=Step.PLAY,
        pile=view.pile[:-depth],
        owed=owed,
        kept=None if owed or gamble else taken[0],
        thrower=None,
        history=(*view.history, Event(view.seat, take, taken, gamble)),
    )
    return _with_hand(after, tuple(sorted(view.hand + taken)))


def _with_hand(view: SeatView, hand: Cards) -> SeatView:
    sizes = (len(hand) if seat == view.seat else n for seat, n in enumerate(view.hand_sizes, 1))
    return replace(view, hand=hand, hand_sizes=tuple(sizes))


def _smallest_lays(view: SeatView) -> Iterator[Lay | Add]:
    """A larger lay can be made as several of these, except one that pays a debt."""
    for move in lays(view):
        if view.owed or len(move.cards) == (SHORTEST if isinstance(move, Lay) else 1):
            yield move


def _laid(view: SeatView) -> int:
    assert view.seat is not None
    return laid_points(view.rules, view.melds, view.seats)[view.seat - 1]
