"""Step 5: telling the player why one move is better, in a few whole sentences.

1. A fact about the cards, and where a risk comes from.
2. The better move.
3. What follows from it.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.rummy import Move, SeatView

from .facts import Contrast, Prospect, fact_behind
from .plain_facts import plain_fact, source_of_risk
from .remarks import Remark, Remarks, advice_for
from .sentences import Because, Doing, Tense

RISKS = (Because.THEY_TOOK, Because.THEY_WENT_OUT)
THIS_TURN = (Because.GOES_OUT, Because.LAYS_MORE)


def tell(
    view: SeatView, better: Move, worse: Move, effects: Sequence[Because], tense: Tense
) -> Remarks:
    """Explain two moves by one of the `effects` that the rollouts found, the largest first.

    It is the first that has a fact behind it, if any has.
    """
    pair = Contrast(Prospect(view, better), Prospect(view, worse))
    backed = ((effect, fact) for effect in effects if (fact := fact_behind(effect, pair)))
    effect, fact = next(backed, (effects[0] if effects else None, None))
    if effect is Because.LOSES_GAMBLE:
        fact, effect = Remark(effect), None
    elif fact and fact.reason in THIS_TURN:
        effect, fact = Because(fact.reason), None
    elif effect in RISKS and not fact:
        fact = source_of_risk(effect, pair)
    advice = advice_for(view, better)
    opening = None if fact and _may_open(fact, advice) else plain_fact(view, better, worse)
    return in_tense(tense, opening, fact, advice, effect and Remark(effect))


def _may_open(fact: Remark, advice: Remark) -> bool:
    """Whether a fact can come first: it names the move's cards, or that move needs none."""
    if fact.reason is Because.HIDDEN:
        return False
    is_same_card = fact.reason is Because.FEEDS_MELD and fact.played == advice.played
    return is_same_card or advice.reason in (Doing.DRAW, Doing.DISCARD)


def tell_plainly(view: SeatView, move: Move, tense: Tense) -> Remarks:
    """Name a move and what makes it possible, with nothing to compare it with."""
    return in_tense(tense, plain_fact(view, move), advice_for(view, move))


def in_tense(tense: Tense, *remarks: Remark | None) -> Remarks:
    return tuple(replace(remark, tense=tense) for remark in remarks if remark)
