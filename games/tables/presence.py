"""Who is connected. It is stored, so that every process sees the same."""

import secrets
from collections import deque
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection as database
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Connection, Process, Seat, Table

from .changes import changing

THIS_PROCESS = secrets.token_hex(8)
PROCESS_IS_DEAD = timedelta(seconds=15)
SEEN_EVERY = timedelta(seconds=5)

_departures: deque[tuple[int, int, int | None]] = deque()  # that could not be stored yet


@transaction.atomic
def arrive(user_id: int, table_id: int | None) -> int:
    connection = Connection.objects.create(process=THIS_PROCESS, user_id=user_id, table_id=table_id)
    refresh(user_id, table_id)
    return connection.pk


def depart(connection_id: int, user_id: int, table_id: int | None) -> None:
    try:
        with transaction.atomic():
            Connection.objects.filter(pk=connection_id, user=user_id).delete()
            refresh(user_id, table_id)
    except DatabaseError:  # or the socket would seem open for good
        _departures.append((connection_id, user_id, table_id))
        database.close()


def refresh(user_id: int, table_id: int | None) -> None:
    if table_id is None or not Seat.objects.filter(table=table_id, user=user_id).exists():
        return
    with changing(table_id) as table:
        if seat := table.seat_of(user_id):
            was_away = not seat.connected
            look_for(seat)
            if was_away and seat.connected and not seat.has_left:
                seat.stand_in, seat.timeouts = False, 0
            seat.save()


def look_for(seat: Seat) -> None:
    seat.connected = Connection.objects.filter(table=seat.table_id, user=seat.user).exists()
    seat.seen_at = timezone.now()


def seen(table: Table, user_id: int | None) -> Table:
    """A page was fetched, which is all that a player without scripts does to be present."""
    seat = table.seat_of(user_id)
    if not seat or seat.connected or timezone.now() - seat.seen_at < SEEN_EVERY:
        return table
    with changing(table.pk) as table:
        if seat := table.seat_of(user_id):
            look_for(seat)
            seat.save()
    return table


def beat() -> bool:
    """Say that this process lives. False if the others had given it up, sockets and all."""
    for _ in range(len(_departures)):
        depart(*_departures.popleft())
    now = timezone.now()
    if Process.objects.filter(name=THIS_PROCESS).update(beat_at=now):
        return True
    Process(name=THIS_PROCESS, beat_at=now, key_digest=_key_digest()).save()
    return False


def retire() -> None:
    Process.objects.filter(name=THIS_PROCESS).delete()


def others_have_another_key() -> bool:
    living = Process.objects.filter(beat_at__gt=timezone.now() - PROCESS_IS_DEAD)
    return living.exclude(key_digest=_key_digest()).exists()


def _key_digest() -> str:
    return salted_hmac("process", "", algorithm="sha256").hexdigest()


def bury_the_dead() -> None:
    """Forget the sockets of processes that stopped without closing them."""
    Process.objects.filter(beat_at__lt=timezone.now() - PROCESS_IS_DEAD).delete()
    orphans = Connection.objects.exclude(process__in=Process.objects.values("name"))
    for orphan in orphans.values_list("pk", "user", "table")[:200]:
        depart(*orphan)


def online(user_ids: list[int]) -> set[int]:
    return set(Connection.objects.filter(user__in=user_ids).values_list("user", flat=True))
