"""Scores as people write them on paper."""

import re

from django.utils.translation import gettext as _

from games.common.errors import ActionError

MAX_SCORE = 5000
_SIGNS = str.maketrans("−–—‐＋＝", "----+=")
_UNIT = re.compile(r"(?<=[0-9])\s*(?:poäng|points?|pts?|p)\b\.?", re.IGNORECASE)
_ZERO = re.compile(r"(?:±|\+/?-)\s*0+")
_SUM = re.compile(r"[-+]?\s*[0-9]{1,4}(\s*[-+]\s*[0-9]{1,4})*")


def parse_score(text: str) -> int:
    """Such as 85, 85p, -15, ±0, 60-25 or 60-25=35."""
    plain = _UNIT.sub("", text.translate(_SIGNS))
    sides = [_add_up(side.strip()) for side in plain.strip().strip("=").split("=", 1)]
    if sides[0] != sides[-1]:
        wrong = _("That sum comes to %(sum)s, not %(written)s.")
        raise ActionError(wrong % {"sum": sides[0], "written": sides[-1]})
    return sides[0]


def _add_up(text: str) -> int:
    if _ZERO.fullmatch(text):
        return 0
    if _SUM.fullmatch(text):
        score = sum(map(int, re.findall("[-+]?[0-9]+", "".join(text.split()))))
        if abs(score) <= MAX_SCORE:
            return score
    if re.search(r"[0-9]\s+[0-9]", text):
        raise ActionError(_("Put + or - between the numbers."))
    raise ActionError(_("Write a score such as 85, -15 or 60-25."))
