"""The few ways to lay out that are worth a thought: how to pay a debt, and how much more to lay."""

from .bits import EVERY_CARD, JOKERS, count
from .layout import Layout, add, add_joker, new_run, new_set
from .table import ModelTable

RUN, SET, ADD = range(3)
WAYS = 3

RUNS_FIRST, NOTHING, SETS_FIRST, ADDS_ONLY, SETS_AND_ADDS, RUNS_ONLY = range(6)
EXTENTS = 6


def paid(table: ModelTable, layout: Layout, owed: int, way: int) -> Layout:
    """The smallest lay of one kind that settles the debt. Its `first` is 0 if there is none."""
    if way == ADD:
        if table.take_needs_meld:
            return layout
        added = add(table, layout, owed)
        return add_joker(table, layout) if owed & JOKERS and not added.first else added
    for wild in range(min(count(layout.hand & JOKERS), 2) + 1):
        wanted = EVERY_CARD if wild and owed & JOKERS else owed
        melded = _one(table, layout, way, wanted, wild)
        if melded.first:
            return melded
    return layout


def laid_out(table: ModelTable, layout: Layout, extent: int) -> Layout:
    if extent == NOTHING:
        return layout
    if extent in (ADDS_ONLY, RUNS_ONLY):
        return _every(table, layout, ADD if extent == ADDS_ONLY else RUN, 0)
    if extent == SETS_AND_ADDS:
        return _every(table, _every(table, layout, SET, 0), ADD, 0)
    one, other = (RUN, SET) if extent == RUNS_FIRST else (SET, RUN)
    for wild in range(min(count(layout.hand & JOKERS), 2) + 1):
        for way in (one, other, ADD):
            layout = _every(table, layout, way, wild)
    for _ in range(count(layout.hand & JOKERS)):
        layout = _every(table, add_joker(table, layout), ADD, 0)
    return layout


def planned(table: ModelTable, layout: Layout, owed: int, plan: int) -> Layout:
    """Carry out a plan, which is numbered `way * EXTENTS + extent`."""
    if owed:
        layout = paid(table, layout, owed, plan // EXTENTS)
    return laid_out(table, layout, plan % EXTENTS)


def _every(table: ModelTable, layout: Layout, way: int, wild: int) -> Layout:
    while True:
        after = _one(table, layout, way, EVERY_CARD, wild)
        if after.points == layout.points:
            return layout
        layout = after


def _one(table: ModelTable, layout: Layout, way: int, wanted: int, wild: int) -> Layout:
    if way == ADD:
        return add(table, layout, wanted)
    if count(layout.hand & JOKERS) < wild:
        return layout
    if way == RUN:
        return new_run(table, layout, wanted, wild)
    return new_set(table, layout, wanted, wild)
