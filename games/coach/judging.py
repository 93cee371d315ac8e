"""From a decision to a verdict."""

from random import Random

from .choices import Decision
from .verdicts import Verdict


def judge(decision: Decision, seed: int = 0) -> Verdict:
    """The same view, move and seed give the same verdict. It has no reasons yet."""
    # These bring in numba, which a process that only shows verdicts does without.
    from .rivals import rivals_of
    from .weighing import clear_loss, strongest

    line, view, made = decision
    rng = Random(seed)
    if rivals := rivals_of(view, made):
        rival = strongest(view, rivals, rng)
        loss = clear_loss(view, made, rival, rng)
        if loss > 0:
            return Verdict(line, made, better=rival, points=loss)
        if loss < 0:
            return Verdict(line, made, worse=rival, gain=-loss)
    return Verdict(line, made)
