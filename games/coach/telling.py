"""Step 5: telling the player why one move is better, in a few whole sentences.

1. A fact about the cards, and where a risk comes from.
2. The better move.
3. What follows from it.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.rummy import Add, Discard, Draw, Lay, Move, SeatView

from .facts import FACTS, Contrast, Prospect, fact_behind, only_one_goes_out
from .plain_facts import plain_fact, source_of_risk, use_of_discard
from .remarks import Remark, Remarks, advice_for
from .sentences import Because, Doing, Tense

RISKS = (Because.THEY_TOOK, Because.THEY_WENT_OUT)
OF_THE_GAME = (Because.MISSED_WIN, Because.GAVE_AWAY)
THIS_TURN = (Because.GOES_OUT, Because.LAYS_MORE)


def tell(
    view: SeatView, better: Move, worse: Move, effects: Sequence[Because], tense: Tense
) -> Remarks:
    """Explain two moves by one of the `effects` that the rollouts found, the largest first.

    It is the first that has a fact behind it, if any has.
    """
    pair, advice = Contrast(Prospect(view, better), Prospect(view, worse)), advice_for(view, better)
    effect, fact = _effect_and_fact(pair, effects)
    if isinstance(better, Discard) and isinstance(worse, Lay | Add):
        if better.card not in worse.cards:
            advice = replace(advice, reason=Doing.HOLD, cards=worse.cards)
        elif effect not in RISKS:
            fact = Remark(Because.OWN_BAIT, played=advice.played)
    opening = None if fact and _may_open(fact, advice) else plain_fact(view, better, worse)
    return in_tense(tense, opening, fact, advice, effect and Remark(effect))


def _effect_and_fact(
    pair: Contrast, effects: Sequence[Because]
) -> tuple[Because | None, Remark | None]:
    view, better, worse = pair.view, pair.better.move, pair.worse.move
    if Because.LOSES_GAMBLE in effects:
        return None, Remark(Because.LOSES_GAMBLE)
    if set(effects).isdisjoint(OF_THE_GAME) and only_one_goes_out(view, better, worse):
        return Because.GOES_OUT, None
    for effect in effects:
        if fact := fact_behind(effect, pair):
            return (Because(fact.reason), None) if fact.reason in THIS_TURN else (effect, fact)
    largest = effects[0] if effects else None
    if largest in (*RISKS, Because.THEY_LAID) and (fact := use_of_discard(pair)):
        return largest, fact
    if largest in RISKS:
        return largest, source_of_risk(largest, pair)
    # A draw or a discard has no plain fact worth much, so any that tells the two apart will do.
    others = (fact_behind(effect, pair) for effect in FACTS if isinstance(better, Draw | Discard))
    return largest, next((fact for fact in others if fact and fact.reason not in THIS_TURN), None)


def _may_open(fact: Remark, advice: Remark) -> bool:
    """Whether a fact can come first: it names the move's cards, or that move needs none."""
    if fact.reason is Because.HIDDEN:
        return False
    is_same_card = fact.reason is Because.FEEDS_MELD and fact.played == advice.played
    return is_same_card or advice.reason in (Doing.DRAW, Doing.DISCARD, Doing.HOLD)


def tell_plainly(view: SeatView, move: Move, tense: Tense) -> Remarks:
    """Name a move and what makes it possible, with nothing to compare it with."""
    return in_tense(tense, plain_fact(view, move), advice_for(view, move))


def in_tense(tense: Tense, *remarks: Remark | None) -> Remarks:
    return tuple(replace(remark, tense=tense) for remark in remarks if remark)
