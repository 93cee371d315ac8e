"""Laying cards from a hand, three to a new meld or a few at a time on an old one.

Every function returns a new layout, or the one that it was given if the lay is not possible.
With two decks, melds that want the same card count as one; the engine has the last word.
"""

from typing import NamedTuple

from .bits import (
    ACES,
    JOKERS,
    count,
    in_runs,
    in_sets,
    lowest,
    ranks_held,
    to_cards,
    to_places,
)
from .table import ModelTable, worth


class Layout(NamedTuple):
    """A hand and the room on the table, part of the way through a turn."""

    hand: int
    twins: int
    above: int
    below: int
    gaps: int
    may_add: int
    points: int  # laid so far
    first: int  # the cards of the first lay


def layout_of(table: ModelTable, seat: int, depth: int) -> Layout:
    """A seat's hand with `depth` cards from the pile, and nothing laid yet."""
    hand, twins = table.hands[seat], table.twins[seat]
    for index in range(table.pile_size - depth, table.pile_size):
        twins |= hand & table.pile[index]
        hand |= table.pile[index]
    return Layout(hand, twins, table.above, table.below, table.gaps, table.may_add[seat], 0, 0)


def size(layout: Layout) -> int:
    return count(layout.hand) + count(layout.twins)


def without(layout: Layout, cards: int) -> Layout:
    hand, twins, above, below, gaps, may_add, points, first = layout
    hand = hand & ~cards | twins & cards
    return Layout(hand, twins & ~cards, above, below, gaps, may_add, points, first)


def fitting(table: ModelTable, layout: Layout) -> int:
    """The cards that could be added by themselves."""
    return to_cards(layout.above | layout.below, table.places) | layout.gaps


def addable(table: ModelTable, layout: Layout, cards: int) -> int:
    """Those of `cards` that could be added, one after another."""
    held = to_places(cards, table.places)
    reached = _reach_up(layout.above, held) | _reach_down(layout.below, held)
    return to_cards(reached, table.places) | cards & layout.gaps


def meldable(table: ModelTable, layout: Layout, cards: int) -> int:
    """Roughly the most of `cards` that could be laid together, without help from jokers."""
    runs, sets = in_runs(cards, table.places), in_sets(cards)
    melds = runs | sets
    if runs & sets:
        runs_first = runs | in_sets(cards & ~runs)
        sets_first = sets | in_runs(cards & ~sets, table.places)
        melds = runs_first if count(runs_first) >= count(sets_first) else sets_first
    if melds or layout.may_add:
        melds |= addable(table, layout, cards)
    return melds


def new_run(table: ModelTable, layout: Layout, wanted: int, wild: int) -> Layout:
    """Three in a row: one of `wanted`, and exactly `wild` jokers."""
    a = to_places(layout.hand, table.places)
    b, c = a >> 1, a >> 2
    starts = a & b & c
    if wild:
        two = a & b | a & c | b & c
        starts = two & ~starts if wild == 1 else (a | b | c) & ~two
    spots = to_places(wanted, table.places) & a
    start = lowest(starts & table.places & table.places >> 2 & (spots | spots >> 1 | spots >> 2))
    if not start:
        return layout
    row = start * 7 & a
    cards = to_cards(row, table.places) | _jokers(layout.hand, wild)
    above, below = layout.above | start << 3, layout.below | start >> 1
    return _laid(table, layout, cards, row & ACES, above, below, layout.gaps)


def new_set(table: ModelTable, layout: Layout, wanted: int, wild: int) -> Layout:
    """Three of a rank: one of `wanted`, and exactly `wild` jokers."""
    cards = lowest(layout.hand & wanted & ranks_held(layout.hand, 3 - wild))
    if not cards:
        return layout
    rank = ranks_held(cards, 1)
    in_a_run = in_runs(layout.hand, table.places)
    for _ in range(2 - wild):
        left = layout.hand & rank & ~cards
        cards |= lowest(left & ~in_a_run if left & ~in_a_run else left)
    gaps = layout.gaps | rank & ~cards
    cards |= _jokers(layout.hand, wild)
    return _laid(table, layout, cards, 0, layout.above, layout.below, gaps)


def add(table: ModelTable, layout: Layout, wanted: int) -> Layout:
    """One of `wanted` on a meld, with the cards that lead up to it."""
    if not layout.may_add:
        return layout
    above, below, gaps = layout.above, layout.below, layout.gaps
    # A set comes first, since a card there opens no new place for the others.
    card = lowest(layout.hand & wanted & gaps)
    if card:
        return _laid(table, layout, card, 0, above, below, gaps & ~ranks_held(card, 1))
    held, spots = to_places(layout.hand, table.places), to_places(wanted, table.places)
    row = end = lowest(_reach_up(above, held) & spots)
    if row:
        while not row & above:
            row |= row >> 1
        above = above & ~row | end << 1
    else:
        row = end = lowest(_reach_down(below, held) & spots)
        if not row:
            return layout
        while not row & below:
            row |= row << 1
        below = below & ~row | end >> 1
    return _laid(table, layout, to_cards(row, table.places), row & ACES, above, below, gaps)


def add_joker(table: ModelTable, layout: Layout) -> Layout:
    joker = lowest(layout.hand & JOKERS)
    above, below, gaps = layout.above, layout.below, layout.gaps
    if not (joker and layout.may_add and above | below | gaps):
        return layout
    if gaps:
        gaps &= ~ranks_held(lowest(gaps), 1)
    elif above:
        above = above & ~lowest(above) | lowest(above) << 1
    else:
        below = below & ~lowest(below) | lowest(below) >> 1
    return _laid(table, layout, joker, 0, above, below, gaps)


def _laid(
    table: ModelTable, layout: Layout, cards: int, low_ace: int, above: int, below: int, gaps: int
) -> Layout:
    left = without(layout, cards)
    if table.must_discard and not left.hand:
        return layout
    points = layout.points + worth(table, cards) - (table.low_ace_loss if low_ace else 0)
    first = layout.first if layout.first else cards
    above, below = above & table.places, below & table.places
    return Layout(left.hand, left.twins, above, below, gaps, 1, points, first)


def _jokers(hand: int, wanted: int) -> int:
    jokers = 0
    for _ in range(wanted):
        jokers |= lowest(hand & JOKERS & ~jokers)
    return jokers


def _reach_up(ends: int, held: int) -> int:
    reached, step = 0, ends & held
    while step:
        reached |= step
        step = step << 1 & held
    return reached


def _reach_down(ends: int, held: int) -> int:
    reached, step = 0, ends & held
    while step:
        reached |= step
        step = step >> 1 & held
    return reached
