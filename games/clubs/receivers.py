"""How a club hears of its games and its members."""

from typing import Any

from django.dispatch import receiver

from accounts import signals as account_signals
from accounts.models import User
from games.leaderboards.awards import voiding_changed
from games.models import Sheet, Table
from games.scoresheet.services import club_sheet_changed
from games.tables import signals as table_signals

from . import members, results, upkeep


@receiver(table_signals.club_game_started)
def register_table(table: Table, **kwargs: Any) -> None:
    results.register_table(table)


@receiver(table_signals.club_game_ended)
def record_table(table: Table, **kwargs: Any) -> None:
    results.record_table(table)


@receiver(club_sheet_changed)
def record_sheet(sheet: Sheet, **kwargs: Any) -> None:
    results.record_sheet(sheet)


@receiver(voiding_changed)
def follow_voiding(table_ids: list[int], **kwargs: Any) -> None:
    results.follow_voiding(table_ids)


@receiver(account_signals.display_changed)
def follow_name(user: User, **kwargs: Any) -> None:
    members.follow_name(user)


@receiver(account_signals.access_changed)
def leave_evenings(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        upkeep.leave_evenings(user)
