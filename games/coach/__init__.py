"""Where a game was won or lost, by what one seat could know. No Django, no clock, no hindsight."""

from .choices import Decision, decisions
from .judging import judge
from .reasons import Because, Remark
from .reviews import Finding, Review, review, summarise
from .verdicts import Verdict

__all__ = [
    "Because", "Decision", "Finding", "Remark", "Review", "Verdict", "decisions", "judge",
    "review", "summarise",
]  # fmt: skip
