"""What happens at tables when a person signs up, takes a new name or loses access."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.models import Level, Status

from . import broadcast, lobby
from .changes import changing


@receiver(signals.guest_adopted)
def _hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.awards.update(user=user)
    for table_id in list(guest.seats.values_list("table", flat=True)):
        with changing(table_id) as table:
            seat = table.seat_of(guest.pk)
            if seat is None:
                continue
            if table.host_id == guest.pk:
                table.host = user
            if not table.seat_of(user.pk):
                seat.user = user
                lobby.name_seat(table, seat, user.name)
                continue
            # Nobody may hold two hands, so the guest's seat is given up.
            seat.user = None
            if table.status == Status.WAITING:
                seat.name = ""
            elif table.status != Status.FINISHED:
                seat.level = Level.MEDIUM
            seat.save()


@receiver(signals.renamed)
def _rename_seats(user: User, **kwargs: Any) -> None:
    for table_id in list(user.seats.values_list("table", flat=True)):
        with changing(table_id) as table:
            if seat := table.seat_of(user.pk):
                lobby.name_seat(table, seat, user.name)


@receiver(signals.access_changed)
def _tell_sockets(user: User, **kwargs: Any) -> None:
    broadcast.access_changed(user.pk)
