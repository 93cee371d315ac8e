"""Answers while a player waits: a hint, and why a try was worse. Both reason as a review does."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from games import bots
from games.bots.recall import on_true_pile
from games.rummy import Add, Draw, Lay, Move, SeatView, Step, Take, takeable
from games.rummy.judge import can_pay

from .choices import Decision
from .remarks import Remark, Remarks, about_as_good, advice_for, phrase_for
from .sentences import Because, Tense
from .telling import tell, tell_plainly

DEALS = 150


class Hint(NamedTuple):
    move: Move
    reasons: Remarks


class Comparison(NamedTuple):
    points: int  # that a try loses to the coach's move; 0 if it is not clearly worse
    reasons: Remarks


def advise(view: SeatView, seed: int) -> Hint:
    """Return the expert's move. Under `gamble` it may go only by what lies open."""
    if not view.rules.gamble:
        return _advise(view, seed)
    in_sight = replace(view, pile=view.pile[-1:] if view.pile_is_stacked else view.pile, history=())
    is_blind = view.step is Step.DRAW and view.may_take and len(view.pile) > len(in_sight.pile)
    open_melds = view.melds if view.may_add else ()
    if is_blind and can_pay(view.rules, view.hand + in_sight.pile, {view.pile[-1]}, open_melds):
        return Hint(Take(), (Remark(Because.SAFE_GAMBLE, in_sight.pile),))
    move, reasons = _advise(in_sight, seed)
    if is_blind:
        is_draw = isinstance(move, Draw)
        reasons = (Remark(Because.BLIND_GAMBLE) if is_draw else advice_for(in_sight, move),)
    return Hint(on_true_pile(move, in_sight, view) if view.pile_is_stacked else move, reasons)


def _advise(view: SeatView, seed: int) -> Hint:
    """Return the expert's move with a reason, or raise ValueError if the seat has no move."""
    move = bots.choose(view, "expert", seed)
    if move is None:
        raise ValueError("This seat has no move to make.")
    return Hint(move, _against_others(view, move, seed) or (_without_a_choice(view, move),))


def compare(view: SeatView, better: Move, made: Move) -> Comparison:
    """Explain why a move that was made is worse than the coach's, or say that it is close."""
    from . import explaining

    ledgers = explaining.play_until_clear(view, better, made, Random(0))
    gain, error = explaining.gain(ledgers[better], ledgers[made])
    if gain < max(explaining.SMALLEST_POINTS, explaining.SURE * error):
        return Comparison(0, (Remark(Because.CLOSE_CALL),))
    points, effects = explaining.explain(view, better, made, ledgers)
    return Comparison(points, tell(view, better, made, [*effects], Tense.MISSED))


def _against_others(view: SeatView, move: Move, seed: int) -> Remarks:
    """Explain the hint by comparing it with the likeliest move that is clearly worse."""
    # These bring in numba, which a process that only shows hints does without.
    from games.bots.search.rollouts import Deals

    from . import explaining
    from .judging import leaves_open, pays_in_the_game, rivals_of
    from .stakes import judge_stake

    phrase, usual = phrase_for(view, move), bots.choose(view, "medium", seed)
    rivals = [rival for rival in rivals_of(view, move) if phrase_for(view, rival) != phrase]
    if not rivals:
        return ()
    tempting = []
    if usual and phrase_for(view, usual) != phrase and not leaves_open(view, move, usual):
        tempting.append(usual)
    deals = Deals(view, DEALS, Random(seed))
    ledgers = {move: explaining.play_to_the_end(view, move, deals)}
    for other in dict.fromkeys([*tempting, rivals[0], rivals[-1]]):
        ledgers[other] = explaining.play_to_the_end(view, other, deals)
        gain, error = explaining.gain(ledgers[move], ledgers[other])
        if gain >= max(explaining.SMALLEST_POINTS, explaining.SURE * error):
            effects = explaining.explain(view, move, other, ledgers).effects
            return tell(view, move, other, [*effects], Tense.NOW)
        if -gain > explaining.SURE * error and pays_in_the_game(view, move, other, -gain, deals):
            return (*tell_plainly(view, move, Tense.NOW), Remark(Because.FOR_THE_GAME))
    risks_the_game = judge_stake(Decision(0, view, rivals[0]), [move], Random(seed))
    last_word = Remark(Because.BETTER_CHANCE) if risks_the_game else about_as_good(view, rivals[0])
    return (*tell_plainly(view, move, Tense.NOW), last_word)


def _without_a_choice(view: SeatView, move: Move) -> Remark:
    if isinstance(move, Draw) and not takeable(view):
        return Remark(Because.NOTHING_TO_TAKE)
    if isinstance(move, Lay | Add) and len(view.owed) == 1:
        return Remark(Because.PAY_DEBT, tuple(view.owed))
    return Remark(Because.NO_CHOICE)
