"""How well a guess at a seat's hand agrees with the way that the seat has played."""

from .bits import ACES, JOKERS, completers, count, hopeful, neighbours, ranks_held, to_places
from .layout import Layout, addable, meldable
from .table import INPUTS, ModelTable, worth

CLUES = 32


def describe_guess(table: ModelTable, seat: int) -> None:
    """Set the inputs from the hand that the table now gives `seat`."""
    x, places, layout = table.inputs, table.places, _as_last_seen(table, seat)
    hand, known, last = layout.hand, table.known[seat], table.last_thrown[seat]
    hidden = hand & ~known
    ready = meldable(table, layout, hand)
    loose = hand & ~ready & ~JOKERS
    loners = loose & ~neighbours(hand, places)
    wanted = completers(hand, places)
    x[0] = table.stock_size / 25
    x[1] = table.held[seat] / 13
    x[2] = count(hidden) / 13
    x[3] = count(table.thrown[seat]) / 8
    x[4] = last == 0
    x[5] = table.laid[seat] / 100
    x[6] = table.laid[seat] == 0
    x[7] = min(table.volunteered[seat], 6) / 6
    x[8] = table.takes[seat] / 4
    x[9] = count(meldable(table, layout, known)) / 4
    x[10] = min(table.seats - 2, 1)
    x[11] = table.whole_pile
    x[12] = worth(table, last) / 10
    x[13] = count(table.passed[seat]) / 10
    x[14] = count(ready & hidden) / 4
    x[15] = ready != 0
    x[16] = count(loose) <= 1
    x[17] = count(addable(table, layout, hand)) / 2 * layout.may_add
    x[18] = count(loners & hidden) / 3
    x[19] = worth(table, loners & hidden) / 30
    x[20] = worth(table, loose & hidden) / 60
    x[21] = count(hopeful(loose, table.unshown & ~hand, places)) / 6
    x[22] = count(wanted & table.passed[seat])
    x[23] = count(meldable(table, layout, hand | table.passed[seat]) & ~ready) / 5
    x[24] = count(wanted & last)
    x[25] = count(neighbours(last, places) & hidden) / 2
    x[26] = count(neighbours(table.thrown[seat], places) & hidden) / 5
    x[27] = count(wanted & table.thrown[seat])
    x[28] = count(neighbours(known, places) & hidden) / 4
    x[29] = count(hidden & JOKERS)
    x[30] = count(loose & hidden & ACES)
    x[31] = worth(table, table.unshown) / max(1, count(table.unshown)) - 7
    for unused in range(CLUES, INPUTS):
        x[unused] = 0.0


def _as_last_seen(table: ModelTable, seat: int) -> Layout:
    """Without the room that has opened since the seat's last turn, which it could not yet use."""
    news = to_places(table.news[seat], table.places)
    above, below = table.above & ~(news << 1), table.below & ~(news >> 1)
    gaps = table.gaps & ~ranks_held(news, 1)
    return Layout(table.hands[seat], 0, above, below, gaps, table.may_add[seat], 0, 0)
