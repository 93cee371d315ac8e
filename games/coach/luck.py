"""Luck: what the deal and each card from the stock did to a seat's expected lead.

Each is set against the average of the cards that could have come, so luck averages zero whoever
plays, and however rough the estimate is. What is left of a round's lead is play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.rummy import Discard, Draw, Game, Lay, Move, Rules, seat_view
from games.rummy.legal import lays
from games.rummy.record import Position, Record, replay

TRUST = 0.85  # of an estimated point, about this much shows in the round's lead


class DrawLuck(NamedTuple):
    at: int  # the number of moves in the round before it
    seat: int
    card: str
    points: float  # for that seat


class RoundLuck(NamedTuple):
    seats: list[float]
    draws: list[DrawLuck]  # those whose card the drawer laid out: nobody believes in the others


def luck_of_rounds(record: Record) -> list[RoundLuck]:
    """Measure each finished round of a record."""
    return [measure_luck(each) for each in replay(record).rounds if each[-1].game.round_over]


def measure_luck(positions: Sequence[Position]) -> RoundLuck:
    """Measure one round, from every position in it."""
    from games.bots.search.fortune import luck_of_deal, luck_of_draws  # numba is slow to import

    if positions[0].game.round_over:  # a set position in which nobody can move
        return RoundLuck([0.0] * positions[0].game.seats, [])
    total = luck_of_deal(positions[0].game)
    draws, haste = [], [0] * positions[0].game.seats
    for at, (game, made) in enumerate(positions):
        if made is None:
            break
        if isinstance(made.move, Draw):
            luck = luck_of_draws(game, haste)[game.stock[0]]
            total = total + luck
            draws.append(
                DrawLuck(at, made.seat, str(game.stock[0]), _in_points(luck[made.seat - 1]))
            )
        haste[made.seat - 1] += _haste_of(game, made.move)
    melds = positions[-1].game.melds
    laid = {
        (s, str(c.held)) for meld in melds for s, c in zip(meld.scorers, meld.cards, strict=True)
    }
    return RoundLuck([*map(_in_points, total)], [d for d in draws if (d.seat, d.card) in laid])


def _haste_of(game: Game, move: Move) -> int:
    """Return 1 for a meld that is laid without need, and -1 for a turn that ends with one held.

    Only earlier moves may guide an estimate, or luck would no longer average zero.
    """
    if isinstance(move, Discard):
        return -any(isinstance(lay, Lay) for lay in lays(seat_view(game, game.turn)))
    return isinstance(move, Lay) and not game.owed


def leads(rules: Rules, scores: Sequence[float]) -> list[float]:
    """Return each seat's score less the mean of its opponents'. Partners have their side's."""
    sides = rules.sides(len(scores))
    everyones = sum(scores[side[0] - 1] for side in sides)
    return [own - (everyones - own) / (len(sides) - 1) for own in scores]


def _in_points(estimate: float) -> float:
    return round(TRUST * float(estimate), 1) + 0.0  # never -0.0
