"""From a decision to a verdict."""

from random import Random

from .choices import Decision
from .verdicts import Verdict


def judge(decision: Decision, seed: int = 0) -> Verdict:
    """The same view, move and seed give the same verdict."""
    # These bring in numba, which a process that only shows verdicts does without.
    from .explaining import explain_mistake, explain_success
    from .rivals import rivals_of
    from .weighing import clear_lead, strongest

    line, view, made = decision
    rng = Random(seed)
    if rivals := rivals_of(view, made):
        rival = strongest(view, rivals, rng)
        lead = round(clear_lead(view, rival, made, rng))
        if lead > 0:
            return Verdict(line, made, rival, lead, reason=explain_mistake(view, rival, made))
        if lead < 0:
            return Verdict(line, made, gain=-lead, reason=explain_success(view, made, rival))
    return Verdict(line, made)
