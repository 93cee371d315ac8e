"""Makes the move that a small trained network likes best. Hard itself remembers every card."""

from dataclasses import replace
from random import Random

from games.rummy import Move, SeatView, Step
from games.rummy.legal import sure_takes

from . import medium, options
from .model.network import load, network_name
from .model.translation import table_of
from .sight import draw_or_end


def move(
    view: SeatView, rng: Random, *, remembers: bool = True, haste: float = 0.0, lapses: float = 0.0
) -> Move:
    """`haste` is a taste for laying out, as a share of the points laid.

    `lapses` is the share of discards made by rule of thumb when there are several opponents to
    watch. Memory and patience count for little there, and so do not set the levels apart.
    """
    if view.step is Step.DRAW and not sure_takes(view):
        return draw_or_end(view)
    table = table_of(view if remembers else replace(view, history=()))
    network = load(network_name("hard", view.rules))
    if view.step is Step.DRAW:
        return options.draws(view, table, network)[0].move
    plans = options.plans(view, table, network, haste)
    if plans and (view.owed or plans[0].value >= options.holding_value(table, network)):
        return plans[0].move
    if view.owed:  # with jokers or twins, a debt can have a way out that the model misses
        return medium.move(view, rng)
    if view.seats > 2 and rng.random() < lapses:
        return medium.discard(view)
    return options.throws(view, table, network)[0].move
