"""Where a game was won or lost, by what one seat could know. No Django, no clock, no hindsight.

`reviews` runs the steps: `choices`, `judging`, `selecting` and `explaining`. `hints` uses the same.
"""

from .choices import Decision, decisions
from .hints import Hint, advise, compare
from .remarks import Remark, Remarks
from .reviews import Notes, conclude, judge, loss_per_decision, notes_among, review
from .sentences import Because
from .verdicts import Verdict

__all__ = [
    "Because", "Decision", "Hint", "Notes", "Remark", "Remarks", "Verdict", "advise", "compare",
    "conclude", "decisions", "judge", "loss_per_decision", "notes_among", "review",
]  # fmt: skip
