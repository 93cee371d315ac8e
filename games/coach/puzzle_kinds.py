from enum import StrEnum

from games.rummy.text import gettext_noop


class PuzzleKind(StrEnum):
    GO_OUT = "go-out"
    MOST_POINTS = "most-points"
    DIG_OR_DRAW = "dig-or-draw"
    SAFE_DISCARD = "safe-discard"


LABELS = {
    PuzzleKind.GO_OUT: gettext_noop("Go out"),
    PuzzleKind.MOST_POINTS: gettext_noop("Most points"),
    PuzzleKind.DIG_OR_DRAW: gettext_noop("Dig or draw"),
    PuzzleKind.SAFE_DISCARD: gettext_noop("Safe discard"),
}
