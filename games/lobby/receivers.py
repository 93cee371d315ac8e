from typing import Any

from django.dispatch import receiver

from games.common import broadcast
from games.models import Table
from games.tables import events


@receiver(events.waiting_room_changed)
def refresh_lobby(table: Table, was_listed: bool, **kwargs: Any) -> None:
    if table.listed or was_listed:
        broadcast.lobby_changed()
