"""Step 1: finding where a seat had a choice. From here on, the coach sees what the seat saw."""

from typing import NamedTuple

from games.rummy import Add, Call, Cards, Discard, Lay, Move, SeatView, Take, legal_moves, seat_view
from games.rummy.judge import depth_of
from games.rummy.record import Record, replay


class Decision(NamedTuple):
    line: int
    view: SeatView  # before the move
    move: Move


def decisions(record: Record, seat: int) -> list[Decision]:
    """Each of the seat's moves that had an alternative, up to the record's first illegal move."""
    return [
        Decision(made.line, view, made.move)
        for game, made in replay(record).decisions(seat)
        if len(legal_moves(view := seat_view(game, seat))) > 1
    ]


def cards_of(view: SeatView, move: Move) -> Cards:
    """The known cards that a move takes, lays or discards."""
    match move:
        case Take():
            return view.pile[-depth_of(view.pile, move) :]
        case Lay(cards) | Add(cards):
            return tuple(card.held for card in cards)
        case Discard(card) | Call(card):
            return (card.held,)
    return ()
