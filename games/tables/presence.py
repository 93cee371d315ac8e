"""Who is connected. It is stored, so that every process sees the same."""

import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection as database
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.pacing import paced
from games.common import broadcast
from games.models import Connection, Process, Seat, Status, Table
from games.models.seat import SeatStatus

from . import reminders
from .locking import locked_table

THIS_PROCESS = secrets.token_hex(8)
PROCESS_TIMEOUT = timedelta(seconds=15)
POLL_TIMEOUT = timedelta(seconds=25)  # a polling page names its player every ten seconds
SEEN_INTERVAL = timedelta(seconds=5)
_HAS_A_PROCESS = Q(process=THIS_PROCESS) | Q(process__in=Process.objects.values("name"))

_unsaved_disconnects: deque[tuple[int, int, int | None]] = deque()


@transaction.atomic
def connect_all(sockets: list[tuple[int, int | None]]) -> list[int]:
    """Store sockets, each a user's id and a table's. Returns the ids of their connections."""
    user_ids = {user_id for user_id, _ in sockets}
    seats = _lock_seats({table_id for _, table_id in sockets if table_id}, user_ids)
    # A socket takes over from its page's polling, and from its socket on a stopped process.
    earlier = _without_a_process().filter(user__in=user_ids).values_list("pk", "user", "table")
    if replaced := [pk for pk, user_id, table_id in earlier if (user_id, table_id) in sockets]:
        Connection.objects.filter(pk__in=replaced).delete()
    connections = Connection.objects.bulk_create(
        Connection(process=THIS_PROCESS, user_id=user_id, table_id=table_id)
        for user_id, table_id in sockets
    )
    arrivals = defaultdict(list)
    for seat in seats:
        is_news = not (seat.connected and seat.saw_deal) or seat.requested_at or seat.in_background
        if is_news and (seat.user_id, seat.table_id) in sockets:
            arrivals[seat.table_id].append(seat.user_id)
    for table_id, arrived_ids in arrivals.items():
        with locked_table(table_id) as table:
            for user_id in arrived_ids:
                _note_change(table, user_id, has_arrived=True)
    return [connection.pk for connection in connections]


def _lock_seats(table_ids: set[int], user_ids: set[int]) -> list[Seat]:
    """With their tables locked, no socket of theirs can be stored as closed meanwhile."""
    list(Table.objects.select_for_update().filter(pk__in=table_ids).order_by("pk").values("pk"))
    return list(Seat.objects.filter(table__in=table_ids, user__in=user_ids).order_by("table"))


def _without_a_process() -> QuerySet[Connection]:
    """Those of polling pages, and those that a stopped process has left."""
    return Connection.objects.exclude(_HAS_A_PROCESS)


def count_sockets(user_ids: Iterable[int]) -> Counter[int]:
    sockets = Connection.objects.filter(_HAS_A_PROCESS, user__in=user_ids)
    return Counter(sockets.values_list("user", flat=True))


def note_poll(user_id: int, table_id: int, *, is_hidden: bool = False) -> None:
    """A page that polls counts as connected, until it has been silent for POLL_TIMEOUT."""
    now, polling = timezone.now(), _polling(user_id, table_id)
    is_fresh = polling.filter(polled_at__gt=now - SEEN_INTERVAL).exists()
    if not (is_fresh or polling.update(polled_at=now)):
        with transaction.atomic():
            Connection.objects.create(user_id=user_id, table_id=table_id, polled_at=now)
            _refresh_seat(user_id, table_id, has_arrived=True)
    for connection_id in polling.exclude(is_hidden=is_hidden).values_list("pk", flat=True):
        note_visibility(connection_id, user_id, table_id, is_hidden=is_hidden)


@transaction.atomic
def note_visibility(connection_id: int, user_id: int, table_id: int, *, is_hidden: bool) -> None:
    """A page has gone into the background or come back. No page shows that, so none is told."""
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    Connection.objects.filter(pk=connection_id, user=user_id).update(is_hidden=is_hidden)
    if table and (seat := table.seat_of(user_id)):
        update_seat(seat)
        # In a waiting room the time decides what is offered, which would need a broadcast.
        seat.save(update_fields=["in_background", *(["seen_at"] if table.is_running else [])])
        reminders.remind_of_turn(table)


def _polling(user_id: int, table_id: int | None) -> QuerySet[Connection]:
    return Connection.objects.filter(user=user_id, table=table_id, polled_at__isnull=False)


def disconnect(connection_id: int, user_id: int, table_id: int | None) -> None:
    try:
        with transaction.atomic():
            Connection.objects.filter(pk=connection_id, user=user_id).delete()
            _refresh_seat(user_id, table_id, has_arrived=False)
    except DatabaseError:  # or the socket would seem open for good
        _unsaved_disconnects.append((connection_id, user_id, table_id))
        database.close()


def _refresh_seat(user_id: int, table_id: int | None, *, has_arrived: bool) -> None:
    if table_id and Seat.objects.filter(table=table_id, user=user_id).exists():
        with locked_table(table_id) as table:
            _note_change(table, user_id, has_arrived=has_arrived)


def _note_change(table: Table, user_id: int | None, *, has_arrived: bool) -> None:
    if seat := table.seat_of(user_id):
        was_away = not seat.connected
        update_seat(seat)
        if has_arrived:
            # A page with scripts says when it closes, so its request no longer counts.
            seat.requested_at = None
            seat.saw_deal |= table.is_running
        if was_away and seat.connected and table.is_running and seat.state != SeatStatus.LEFT:
            mark_present(seat)
        seat.save()


def update_seat(seat: Seat) -> None:
    pages = Connection.objects.filter(table=seat.table_id, user=seat.user)
    hidden = list(pages.values_list("is_hidden", flat=True))
    seat.connected, seat.in_background = bool(hidden), bool(hidden) and all(hidden)
    seat.seen_at = timezone.now()


def mark_present(seat: Seat) -> None:
    """Its owner has done something, and so plays their own cards again unless they resigned."""
    is_news = seat.stand_in or seat.timeouts or not (seat.connected and seat.saw_deal)
    if is_news and seat.is_person and seat.state != SeatStatus.RESIGNED:
        seat.change_state(SeatStatus.PLAYING)
        seat.timeouts, seat.seen_at, seat.saw_deal = 0, timezone.now(), True
        seat.save()


def call(seat: Seat) -> None:
    """Have the open pages of one whom another has seated go to the table."""
    seat.is_called, seat.requested_at = True, None
    seat.save()
    broadcast.notifications_changed(seat.user_id or 0)


def end_call(seat: Seat) -> None:
    if seat.is_called:
        seat.is_called = False
        Seat.objects.filter(pk=seat.pk).update(is_called=False)
        broadcast.notifications_changed(seat.user_id or 0)


def note_request(table: Table, player: User | None, *, shows_table: bool = False) -> Table:
    """A page without scripts has no socket, so each of its requests counts as being there."""
    seat = table.seat_of(player.pk) if player else None
    if seat is None or table.status == Status.FINISHED:
        return table
    is_known = seat.connected or timezone.now() - seat.seen_at < SEEN_INTERVAL
    if table.is_running and is_known and (seat.saw_deal or not shows_table) and not seat.is_called:
        return table
    with locked_table(table.pk) as table:
        if seat := table.seat_of(seat.user_id):
            update_seat(seat)
            seat.requested_at = seat.seen_at
            seat.saw_deal |= shows_table and table.is_running
            if shows_table:
                end_call(seat)
                seat.note_terms_shown()
            seat.save()
    return table


def mark_process_alive() -> bool:
    """False if its row was missing, in which case its connections may have been pruned too."""
    for _ in range(len(_unsaved_disconnects)):
        disconnect(*_unsaved_disconnects.popleft())
    now = timezone.now()
    if Process.objects.filter(name=THIS_PROCESS).update(beat_at=now):
        return True
    Process(name=THIS_PROCESS, beat_at=now, key_digest=_key_digest()).save()
    return False


def remove_process() -> None:
    Process.objects.filter(name=THIS_PROCESS).delete()


def others_have_another_key() -> bool:
    living = Process.objects.filter(beat_at__gt=timezone.now() - PROCESS_TIMEOUT)
    return living.exclude(key_digest=_key_digest()).exists()


def _key_digest() -> str:
    return salted_hmac("process", "", algorithm="sha256").hexdigest()


def prune_dead_processes() -> None:
    """Forget the sockets of processes that died, and the pages that have stopped polling."""
    Process.objects.filter(beat_at__lt=timezone.now() - PROCESS_TIMEOUT).delete()
    orphans = _without_a_process().exclude(polled_at__gt=timezone.now() - POLL_TIMEOUT)
    for orphan in paced(orphans.values_list("pk", "user", "table")[:200]):
        disconnect(*orphan)


def online_user_ids(user_ids: list[int]) -> set[int]:
    return set(Connection.objects.filter(user__in=user_ids).values_list("user", flat=True))
