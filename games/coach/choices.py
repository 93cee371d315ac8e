"""The moments at which a seat had a choice. From here on, the coach sees only what the seat saw."""

from typing import NamedTuple

from games.rummy import Move, SeatView, legal_moves, seat_view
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
