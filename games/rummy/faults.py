"""Why a piece of text cannot be read as rules, a move or a record."""

from enum import Enum

from .text import gettext_noop

_LONGEST_QUOTE = 60


class Fault(Enum):
    TOO_LARGE = gettext_noop("The record is larger than 1 MB.")
    NOT_TEXT = gettext_noop("This is not a text file. Save the record as UTF-8 text.")
    NO_ROUND = gettext_noop("The record contains no round.")
    UNKNOWN_LINE = gettext_noop("“%(text)s” is neither a move nor a line of a record.")
    UNKNOWN_MOVE = gettext_noop("“%(text)s” is not a move. A move looks like “discard 2C”.")
    UNKNOWN_CARD = gettext_noop("“%(text)s” is not a card. A card looks like 10H or QS.")
    UNKNOWN_PRESET = gettext_noop("“%(text)s” is not a preset. Choose from %(choices)s.")
    UNKNOWN_OPTION = gettext_noop("“%(text)s” is not a house rule.")
    UNKNOWN_VALUE = gettext_noop("%(option)s cannot be “%(text)s”. Choose from %(choices)s.")
    NOT_A_NUMBER = gettext_noop("“%(text)s” is not a whole number.")
    GIVEN_TWICE = gettext_noop("“%(text)s” is given twice.")
    BEFORE_ROUND = gettext_noop("A line such as “Round 1” must come before this one.")
    AFTER_ROUND = gettext_noop("This line belongs before the first round.")
    AFTER_MOVES = gettext_noop("This line belongs before the round's first move.")
    ROUND_NUMBER = gettext_noop("Round %(number)s should come next.")
    ROUND_NOT_OVER = gettext_noop("The round before this one is not over.")
    GAME_WON = gettext_noop("The game was won before this round.")
    NO_SUCH_SEAT = gettext_noop("There is no seat %(seat)s.")
    MISSING_HAND = gettext_noop("This round has no hand for seat %(seat)s.")
    EMPTY_HAND = gettext_noop("A hand needs at least one card.")
    SCORE_COUNT = gettext_noop("There must be one score for each of the %(seats)s seats.")
    NO_SIDES = gettext_noop("Partners need four, six or eight seats.")
    UNEQUAL_SCORES = gettext_noop("Partners must have the same score.")
    TOO_MANY_COPIES = gettext_noop("The deck does not have that many of %(text)s.")
    NAMED_JOKER = gettext_noop("A joker that is not laid out is written JK.")
    NOT_A_MELD = gettext_noop("“%(text)s” is not a set or a run.")


class Unreadable(ValueError):
    def __init__(self, fault: Fault, line: int | None = None, **details: str | int) -> None:
        if "text" in details:
            details["text"] = _quotable(str(details["text"]))
        super().__init__(fault.value % details)
        self.fault, self.line, self.details = fault, line, details


def _quotable(text: str) -> str:
    """Short, and with nothing that a terminal would act on."""
    shown = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown
