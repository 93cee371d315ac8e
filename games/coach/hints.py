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
    """Raises ValueError if the seat has no move."""
    move = bots.choose(view, "expert", seed)
    if move is None:
        raise ValueError("This seat has no move to make.")
    return Hint(move, _against_others(view, move, seed) or _without_a_choice(view, move))


def _against_others(view: SeatView, move: Move, seed: int) -> Remark | None:
    """Against the first tempting move that is clearly worse."""
    # These bring in numba, which a process that only shows hints does without.
    from games.bots.search.rollouts import Deals

    from . import parts
    from .explaining import explain
    from .rivals import leaves_open, rivals_of
    from .weighing import pays_in_the_game

    phrase, usual = phrase_for(view, move), bots.choose(view, "medium", seed)
    rivals = [rival for rival in rivals_of(view, move) if phrase_for(view, rival) != phrase]
    if not rivals:
        return None
    tempting = []
    if usual and phrase_for(view, usual) != phrase and not leaves_open(view, move, usual):
        tempting.append(usual)
    deals = Deals(view, DEALS, Random(seed))
    ledgers = {move: parts.play_to_the_end(view, move, deals)}
    for other in dict.fromkeys([*tempting, rivals[0], rivals[-1]]):
        ledgers[other] = parts.play_to_the_end(view, other, deals)
        gain, error = parts.gain(ledgers[move], ledgers[other])
        if gain >= max(parts.SMALLEST_POINTS, parts.SURE * error):
            return explain(view, move, other, ledgers)[0]
        if -gain > parts.SURE * error and pays_in_the_game(view, move, other, -gain, deals):
            return Remark(Because.FOR_THE_GAME, move=phrase, other=phrase_for(view, other))
    return Remark(Because.CLOSE_CALL, move=phrase, other=phrase_for(view, rivals[0]))


def _without_a_choice(view: SeatView, move: Move) -> Remark:
    if isinstance(move, Draw) and not takeable(view):
        return Remark(Because.NOTHING_TO_TAKE)
    if isinstance(move, Lay | Add) and len(view.owed) == 1:
        return Remark(Because.PAY_DEBT, tuple(view.owed))
    return Remark(Because.NO_CHOICE)
