"""Keeping score at a real table."""

import re

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Sheet

MAX_ROUNDS, MAX_SCORE = 200, 5000
_SIGNS = str.maketrans("−–—‐＋", "----+")
_SUM = re.compile(r"[-+]?\s*[0-9]{1,4}(\s*[-+]\s*[0-9]{1,4})*")


def parse_score(text: str) -> int:
    """A number with or without a sign, or a sum such as 60-25."""
    plain = text.translate(_SIGNS).strip()
    if _SUM.fullmatch(plain):
        score = sum(map(int, re.findall("[-+]?[0-9]+", "".join(plain.split()))))
        if abs(score) <= MAX_SCORE:
            return score
    raise ActionError(_("Write a score such as 85, -15 or 60-25."))


@transaction.atomic
def write_round(code: str, number: int, scores: list[int] | None) -> None:
    """Write the next round or correct an earlier one. `scores=None` deletes the round."""
    sheet = Sheet.objects.select_for_update().get(code=code)
    if not 1 <= number <= min(len(sheet.rounds) + 1, MAX_ROUNDS):
        raise ActionError(_("The sheet has no such round."))
    sheet.rounds[number - 1 : number] = [scores] if scores else []
    sheet.changed_at = timezone.now()
    sheet.save()
    broadcast.send(sheet_group(code), "sheet.changed")


def sheet_group(code: str) -> str:
    return f"sheet.{code}"
