"""Where a game was won or lost, by what one seat could know. No Django, no clock, no hindsight."""

from .choices import Decision, decisions
from .hints import Hint, advise
from .judging import judge
from .remarks import Remark, Remarks
from .reviews import Review, conclude, review, summarise
from .sentences import Because
from .verdicts import Verdict

__all__ = [
    "Because", "Decision", "Hint", "Remark", "Remarks", "Review", "Verdict", "advise", "conclude",
    "decisions", "judge", "review", "summarise",
]  # fmt: skip
