"""What happens at a table. Each is announced once, after its commit, with the `table`.

A feature listens in its own `receivers.py`. What a game counts for is not stored there, but by
`TableKind.store_result`, since a crash after the commit would lose an announcement.
"""

from typing import Any

from django.db import transaction
from django.dispatch import Signal

from games.models import Table

waiting_room_changed = Signal()  # was_listed; also when the wait ends
seat_taken = Signal()  # seat, by a person
invited = Signal()  # invitation
round_dealt = Signal()
round_ended = Signal()
game_ended = Signal()  # with or without a result

# Each of these also has the `seat` of the player who should be told.
turn_waiting = Signal()  # and they are not looking
turn_missed = Signal()  # the computer has played it, as the clock ran out
asked_to_play_on = Signal()  # after a pause
asked_to_agree = Signal()  # to a pause, or to an early end


def announce(event: Signal, table: Table, **details: Any) -> None:
    """Send an event after the commit. A receiver that fails is logged, and stops no other."""
    transaction.on_commit(lambda: event.send_robust(Table, table=table, **details))
