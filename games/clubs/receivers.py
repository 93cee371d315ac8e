"""How a club hears of its games and its members."""

from typing import Any

from django.dispatch import receiver

from accounts import signals as account_signals
from accounts.models import User
from games.common import broadcast
from games.leaderboards.awards import voiding_changed
from games.models import Sheet, Table
from games.scoresheet.services import club_sheet_changed
from games.tables import events

from . import members, results, upkeep


@receiver([events.waiting_room_changed, events.round_dealt, events.round_ended, events.game_ended])
def refresh_club(table: Table, **kwargs: Any) -> None:
    if table.club_id:
        broadcast.club_changed(table.club_id)


@receiver(club_sheet_changed)
def record_sheet(sheet: Sheet, **kwargs: Any) -> None:
    results.record_sheet(sheet)


@receiver(voiding_changed)
def follow_voiding(table_ids: list[int], **kwargs: Any) -> None:
    results.follow_voiding(table_ids)


@receiver(account_signals.renamed)
def follow_name(user: User, **kwargs: Any) -> None:
    members.follow_name(user)


@receiver(account_signals.access_changed)
def do_without(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        upkeep.do_without(user)
