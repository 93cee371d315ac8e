"""Where a game was won or lost, by what one seat could know. No Django, no clock, no hindsight.

`reviews` runs the steps: `choices`, `judging`, `selecting`, `explaining` and `telling`. `hints`
uses the same.
"""

from .choices import Decision, decisions
from .hints import Comparison, Hint, advise, compare
from .remarks import Remark, Remarks
from .reviews import (
    FEWEST_TO_COMPARE,
    Notes,
    conclude,
    judge,
    level_like,
    loss_per_decision,
    notes_among,
    review,
)
from .sentences import Because, Tense
from .verdicts import Difference, Verdict

__all__ = [
    "FEWEST_TO_COMPARE",
    "Because", "Comparison", "Decision", "Difference", "Hint", "Notes", "Remark", "Remarks",
    "Tense", "Verdict", "advise", "compare", "conclude", "decisions", "judge", "level_like",
    "loss_per_decision", "notes_among", "review",
]  # fmt: skip
