"""Under `gamble` the players must remember the pile, so a page shows less than a seat has seen."""

from collections.abc import Iterator
from dataclasses import replace

from .cards import Card
from .moves import Call, Discard, Take
from .state import Event, Step
from .view import SeatView

FACE_DOWN = Card(0, "")


def as_shown(view: SeatView) -> SeatView:
    """Return the view with every covered card face down, in the pile and in the history."""
    if not view.rules.gamble or view.step is Step.OVER:
        return view
    covered = len(view.pile) - 1 if view.pile_is_stacked and view.pile else 0
    return replace(
        view,
        pile=(FACE_DOWN,) * covered + view.pile[covered:],
        owed=view.owed if view.on_turn else frozenset(),
        history=tuple(_shown_events(view)),
    )


def _shown_events(view: SeatView) -> Iterator[Event]:
    first_named = _first_named(view)
    for index, event in enumerate(view.history):
        if isinstance(event.move, Take):
            yield event._replace(move=Take(), taken=(FACE_DOWN,) * len(event.taken))
        elif isinstance(event.move, Discard) and index < first_named:
            yield event._replace(move=Discard(FACE_DOWN))
        else:
            yield event


def _first_named(view: SeatView) -> int:
    """Return the place in the history from which discards are named.

    The latest discard is, while it lies on top. So are those since the viewer's own last turn, as
    they may have been away.
    """
    first = len(view.history)
    if view.seat:
        own = (
            index + 1
            for index, event in enumerate(view.history)
            if event.seat == view.seat and not isinstance(event.move, Call)
        )
        first = max(own, default=0)
    for index in reversed(range(len(view.history))):
        move = view.history[index].move
        if isinstance(move, Take | Call | Discard):
            return min(first, index) if isinstance(move, Discard) else first
    return first
