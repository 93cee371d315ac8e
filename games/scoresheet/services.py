"""Keeping score at a real table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common import broadcast
from games.common.errors import ActionError
from games.models import Sheet

MAX_ROUNDS = 200

club_sheet_changed = Signal()  # sheet, which is locked


class RoundChanged(ActionError):
    """The round is no longer as the page showed it."""


def fingerprint(sheet: Sheet, number: int) -> str:
    """What a form says it has seen. The count tells a round from its twin after a strike."""
    scores = sheet.scores_of(number)
    return " ".join(map(str, [len(sheet.rounds), *scores])) if scores else ""


def write_round(code: str, number: int, scores: list[int], seen: str | None = None) -> None:
    """Write the next round or correct an earlier one."""
    with locked_sheet(code) as sheet:
        if sheet.scores_of(number) == scores:  # a second tap
            return
        if seen is not None and (
            seen != fingerprint(sheet, number) or number > len(sheet.rounds) + 1
        ):
            raise RoundChanged(_("The sheet was changed in another tab. Check it, and save again."))
        if not 1 <= number <= min(len(sheet.rounds) + 1, sheet.deals or MAX_ROUNDS):
            raise ActionError(_("The sheet has no such round."))
        sheet.rounds[number - 1 : number], sheet.struck = [scores], None


def strike_round(code: str, number: int, seen: str) -> None:
    with locked_sheet(code) as sheet:
        if seen and seen == fingerprint(sheet, number):
            sheet.struck = [number, sheet.rounds.pop(number - 1)]
        elif not (sheet.struck and sheet.struck[0] == number):  # or else a second tap
            raise RoundChanged(
                _("The sheet was changed in another tab, so nothing was crossed out.")
            )


def undo_strike(code: str, number: int | None) -> None:
    with locked_sheet(code) as sheet:
        if sheet.struck and sheet.struck[0] == number:
            sheet.rounds.insert(sheet.struck[0] - 1, sheet.struck[1])
            sheet.struck = None


def sheet_group(code: str) -> str:
    return f"sheet.{code}"


@contextmanager
def locked_sheet(code: str) -> Iterator[Sheet]:
    with transaction.atomic():
        sheet = Sheet.objects.select_for_update().get(code=code)
        yield sheet
        sheet.changed_at = timezone.now()
        sheet.save()
        if sheet.club_id:
            club_sheet_changed.send(Sheet, sheet=sheet)
        broadcast.send(sheet_group(code), "sheet.changed")
