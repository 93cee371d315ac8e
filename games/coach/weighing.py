"""Comparing moves on guessed deals, and knowing when a difference is only noise."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals, mean_and_error
from games.bots.search.rollouts import _start_of as start_of
from games.rummy import Move, SeatView

# The network's estimate stands in for the turns after these, whose luck would drown the move.
TURNS_AHEAD = 6

DEALS_A_HEAT = 24
DEALS_A_LAP = 64
MOST_DEALS = 384
SMALLEST_LEAD = 5.0  # points; less is not worth a remark
SURE = 3.0  # standard errors, many enough for a game of a hundred decisions


def strongest(view: SeatView, moves: Sequence[Move], rng: Random) -> Move:
    """Run heats, and drop the worse half after each."""
    totals = dict.fromkeys(moves, 0.0)
    while len(totals) > 1:
        heat = play(view, list(totals), DEALS_A_HEAT, rng).sum(axis=1)
        totals = {move: totals[move] + more for move, more in zip(totals, heat, strict=True)}
        ranked = sorted(totals, key=lambda move: -totals[move])
        totals = {move: totals[move] for move in ranked[: (len(ranked) + 1) // 2]}
    return next(iter(totals))


def clear_lead(view: SeatView, one: Move, other: Move, rng: Random) -> float:
    """The points by which `one` beats `other`, negative if it loses, and 0 if in doubt.

    The deals are new ones, so the luck that won a move its heats does not count here.
    """
    leads = np.empty(0)
    while len(leads) < MOST_DEALS:
        leads = np.append(leads, np.subtract(*play(view, [one, other], DEALS_A_LAP, rng)))
        lead, error = mean_and_error(leads)
        if _is_settled(lead, error, len(leads)):
            break
    if abs(lead) < max(SMALLEST_LEAD, SURE * error):
        return 0.0
    # Giving up points can be right, to end the round as the game's winner or to keep it going.
    with_stake = np.subtract(*play(view, [one, other], DEALS_A_LAP, rng, for_the_game=True))
    return lead if lead * with_stake.mean() > 0 else 0.0


def _is_settled(lead: float, error: float, deals: int) -> bool:
    """Whether more deals are unlikely to change what the coach says."""
    needed_at_last = max(SMALLEST_LEAD, SURE * error * (deals / MOST_DEALS) ** 0.5)
    hopeless = abs(lead) + error < needed_at_last
    return hopeless or abs(lead) > SMALLEST_LEAD + 2 * SURE * error


def play(
    view: SeatView, moves: Sequence[Move], number: int, rng: Random, for_the_game: bool = False
) -> Records:
    """A row for each move: the seat's margin in this round on the same `number` deals."""
    deals, rows = Deals(view, number, rng), []
    for move in moves:
        table, opening = start_of(view, move)
        table.target = table.target if for_the_game else 0
        rows.append(deals.play(table, opening, TURNS_AHEAD))
    return np.array(rows)
