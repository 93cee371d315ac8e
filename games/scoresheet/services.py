"""Keeping score at a real table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Sheet

from . import club_sheets

MAX_ROUNDS = 200

club_sheet_changed = Signal()  # sheet, which is locked


class RoundChanged(ActionError):
    """The round is no longer as the page showed it."""


class TakesWinAway(ActionError):
    """A correction would leave a club's old game with no winner, which is asked about first."""


def fingerprint(sheet: Sheet, number: int) -> str:
    """What a form says it has seen. The count tells a round from its twin after a strike."""
    scores = sheet.scores_of(number)
    return " ".join(map(str, [len(sheet.rounds), *scores])) if scores else ""


def write_round(
    code: str,
    number: int,
    scores: list[int | None],
    seen: str = "",
    *,
    is_sure: bool = False,
    is_last: bool = False,
) -> None:
    """Write the next round, or correct the one whose `fingerprint` the form has `seen`."""
    with locked_sheet(code) as sheet, _keeping_the_win(sheet, is_sure):
        if sheet.scores_of(number) == scores:  # a second tap
            return
        if sheet.is_over and not seen:
            raise RoundChanged(_("The game has been ended meanwhile."))
        if seen == "" and sheet.scores_of(number):
            text = _(
                "Round %(number)s has been written already: see above. Save your numbers only "
                "if they are for a later round."
            )
            raise RoundChanged(text % {"number": number})
        if seen != fingerprint(sheet, number) or number > len(sheet.rounds) + 1:
            raise RoundChanged(_("The sheet has been changed meanwhile. Check it, and save again."))
        if not 1 <= number <= min(len(sheet.rounds) + 1, sheet.deals or MAX_ROUNDS):
            raise ActionError(_("The sheet has no such round."))
        sheet.rounds[number - 1 : number], sheet.struck = [scores], None
        if not (seen or sheet.is_at_evening):
            sheet.last_round = number if is_last else None


def end_after(code: str, number: int) -> None:
    """Make a round that has been written the last, if it still is the latest."""
    with locked_sheet(code) as sheet:
        if sheet.is_at_evening or number != len(sheet.rounds):
            raise RoundChanged(_("The sheet has been changed meanwhile. Check it, and save again."))
        sheet.last_round = number


def play_on(code: str) -> None:
    """Take back the agreement on a last round."""
    with locked_sheet(code) as sheet:
        if sheet.club_id and club_sheets.is_old(sheet.club_game):
            raise ActionError(_("The game ended over an hour ago, so it cannot go on."))
        sheet.last_round = None


def strike_round(code: str, number: int, seen: str, *, is_sure: bool = False) -> None:
    with locked_sheet(code) as sheet, _keeping_the_win(sheet, is_sure):
        if seen and seen == fingerprint(sheet, number):
            sheet.struck = [number, sheet.rounds.pop(number - 1)]
        elif not (sheet.struck and sheet.struck[0] == number):  # or else a second tap
            raise RoundChanged(
                _("The sheet has been changed meanwhile, so nothing was crossed out.")
            )


def undo_strike(code: str, number: int | None) -> None:
    with locked_sheet(code) as sheet:
        if sheet.struck and sheet.struck[0] == number:
            sheet.rounds.insert(sheet.struck[0] - 1, sheet.struck[1])
            sheet.struck = None


def set_keeper(sheet: Sheet, player: User | None) -> None:
    """A member takes over a club's sheet."""
    sheet.keeper = player
    Sheet.objects.filter(pk=sheet.pk).update(keeper=player)
    broadcast.send(sheet_group(sheet.code), "sheet.changed")


@contextmanager
def _keeping_the_win(sheet: Sheet, is_sure: bool) -> Iterator[None]:
    yield
    if sheet.club_id and not (sheet.is_at_evening or is_sure or sheet.is_over):
        game = sheet.club_game
        if game.has_result and club_sheets.is_old(game):
            raise TakesWinAway(
                _(
                    "With this change nobody has won. The game then leaves the league, and is "
                    "listed on the club's page as unfinished."
                )
            )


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
