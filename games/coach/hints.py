"""A hint: the expert's move, with a reason that is made as a review's are."""

from random import Random
from typing import NamedTuple

from games import bots
from games.rummy import Add, Draw, Lay, Move, SeatView, takeable

from .remarks import Remark, phrase_for
from .sentences import Because

DEALS = 150


class Hint(NamedTuple):
    move: Move
    reason: Remark  # one sentence, as the table has room for no more


def advise(view: SeatView, seed: int) -> Hint:
    """Return the expert's move with a reason, or raise ValueError if the seat has no move."""
    move = bots.choose(view, "expert", seed)
    if move is None:
        raise ValueError("This seat has no move to make.")
    return Hint(move, _against_others(view, move, seed) or _without_a_choice(view, move))


def _against_others(view: SeatView, move: Move, seed: int) -> Remark | None:
    """Explain the hint by comparing it with the likeliest move that is clearly worse."""
    # These bring in numba, which a process that only shows hints does without.
    from games.bots.search.rollouts import Deals

    from . import explaining
    from .judging import leaves_open, pays_in_the_game, rivals_of

    phrase, usual = phrase_for(view, move), bots.choose(view, "medium", seed)
    rivals = [rival for rival in rivals_of(view, move) if phrase_for(view, rival) != phrase]
    if not rivals:
        return None
    tempting = []
    if usual and phrase_for(view, usual) != phrase and not leaves_open(view, move, usual):
        tempting.append(usual)
    deals = Deals(view, DEALS, Random(seed))
    ledgers = {move: explaining.play_to_the_end(view, move, deals)}
    for other in dict.fromkeys([*tempting, rivals[0], rivals[-1]]):
        ledgers[other] = explaining.play_to_the_end(view, other, deals)
        gain, error = explaining.gain(ledgers[move], ledgers[other])
        if gain >= max(explaining.SMALLEST_POINTS, explaining.SURE * error):
            return explaining.explain(view, move, other, ledgers)[0]
        if -gain > explaining.SURE * error and pays_in_the_game(view, move, other, -gain, deals):
            return Remark(Because.FOR_THE_GAME, move=phrase, other=phrase_for(view, other))
    return Remark(Because.CLOSE_CALL, move=phrase, other=phrase_for(view, rivals[0]))


def _without_a_choice(view: SeatView, move: Move) -> Remark:
    if isinstance(move, Draw) and not takeable(view):
        return Remark(Because.NOTHING_TO_TAKE)
    if isinstance(move, Lay | Add) and len(view.owed) == 1:
        return Remark(Because.PAY_DEBT, tuple(view.owed))
    return Remark(Because.NO_CHOICE)
