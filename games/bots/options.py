"""What a seat can do now, best first, as a network judges it without looking ahead."""

from collections.abc import Iterator
from typing import NamedTuple

from games.rummy import Discard, Move, SeatView
from games.rummy.legal import discards, lays, sure_takes, take_of

from .model.features import BEFORE_DISCARD, describe_turn
from .model.layout import Layout, layout_of
from .model.network import Network
from .model.plans import EXTENTS, NOTHING, WAYS, paid, planned
from .model.policy import IMPOSSIBLE, Opening, discard_value, draw_value, judged, needed_haste
from .model.table import ModelTable
from .model.translation import bit_in, first_lay
from .sight import draw_or_end


class Option(NamedTuple):
    value: float
    move: Move  # the first move of the opening
    opening: Opening


def draws(view: SeatView, table: ModelTable, network: Network) -> list[Option]:
    describe_turn(table, table.turn)
    moves = {0: draw_or_end(view), **{depth: take_of(view, depth) for depth in sure_takes(view)}}
    options = (Option(draw_value(table, network, d), move, Opening(d)) for d, move in moves.items())
    return _ranked(option for option in options if option.value > IMPOSSIBLE)


def plans(view: SeatView, table: ModelTable, network: Network, haste: float = 0.0) -> list[Option]:
    """The ways to lay something out. `haste` adds that share of a way's points to its value."""
    describe_turn(table, table.turn)
    legal = list(lays(view))

    def value(layout: Layout) -> float:
        judgement = judged(table, network, layout, table.pile_size, BEFORE_DISCARD)
        return judgement + max(haste, needed_haste(table)) * layout.points

    return _ranked(
        Option(value(layout), move, opening)
        for layout, opening in _layouts(table)
        if (move := first_lay(legal, view, table, layout))
    )


def holding_value(table: ModelTable, network: Network) -> float:
    """The value of laying nothing more, on the same footing as the plans' values."""
    describe_turn(table, table.turn)
    return judged(table, network, layout_of(table, table.turn, 0), table.pile_size, BEFORE_DISCARD)


def throws(view: SeatView, table: ModelTable, network: Network) -> list[Option]:
    describe_turn(table, table.turn)
    layout = layout_of(table, table.turn, 0)
    return _ranked(
        Option(discard_value(table, network, layout, opening.card), move, opening)
        for move in discards(view)
        for opening in [throwing(table, move)]
    )


def throwing(table: ModelTable, move: Discard) -> Opening:
    return Opening(plan=NOTHING, card=bit_in(table.hands[table.turn], move.card))


def _layouts(table: ModelTable) -> Iterator[tuple[Layout, Opening]]:
    start = layout_of(table, table.turn, 0)
    left = {(start.hand, start.twins)}
    for way in range(WAYS if table.owed else 1):
        if table.owed and not paid(table, start, table.owed, way).first:
            continue
        for plan in range(way * EXTENTS, (way + 1) * EXTENTS):
            layout = planned(table, start, table.owed, plan)
            if (layout.hand, layout.twins) not in left:
                left.add((layout.hand, layout.twins))
                yield layout, Opening(plan=plan)


def _ranked(options: Iterator[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.value)
