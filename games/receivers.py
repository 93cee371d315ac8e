"""What the games do when `accounts` signals that a user is merged, renamed, barred or erased."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import signals
from accounts.models import Site, User
from games.models import Feedback, Level, Outcome, Report, Seat, Status, Table
from games.rummy.record import write_record

from .common import broadcast
from .leaderboards import standings
from .tables import history, joining, results, seats
from .tables.locking import locked_table


@receiver(signals.guest_merged)
def merge_guest_into_user(guest: User, user: User, **kwargs: Any) -> None:
    guest.awards.update(user=user)
    guest.messages.update(user=user)
    guest.saved_rules.exclude(name__in=user.saved_rules.values("name")).update(user=user)
    guest.reports.update(accused=user)
    guest.invitations.exclude(table__invitations__recipient=user).update(recipient=user)

    def transfer(table: Table, seat: Seat) -> None:
        if table.host_id == guest.pk:
            table.host = user
        if table.seat_of(user.pk):  # nobody may hold two hands
            _remove_owner(table, seat)
        else:
            seat.user, seat.is_guest, seat.connected = user, user.is_guest, False
            joining.name_seat(table, seat, user.name or seat.name)
        if table.outcome == Outcome.PLAYED_OUT:
            results.set_company(table)

    _change_seats(guest.seats.all(), transfer)
    standings.recount(user)


@receiver(signals.display_changed)
def rename_seats(user: User, **kwargs: Any) -> None:
    _change_seats(user.seats.all(), lambda table, seat: joining.name_seat(table, seat, user.name))
    standings.recount(user)


@receiver(signals.access_changed)
def apply_access_change(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        _change_seats(user.seats.exclude(table__status=Status.FINISHED), seats.give_up)
    broadcast.access_changed(user.pk)


@receiver(signals.notifications_changed)
def push_notifications(user: User, **kwargs: Any) -> None:
    broadcast.notifications_changed(user.pk)


@receiver(signals.site_changed)
def push_banner(site: Site, **kwargs: Any) -> None:
    broadcast.send(broadcast.EVERYONE, "banner.changed", sv=site.banner_sv, en=site.banner_en)


@receiver(signals.erasing)
def erase_user_from_games(user: User, **kwargs: Any) -> None:
    def anonymise(table: Table, seat: Seat) -> None:
        seats.give_up(table, seat)
        if table.seat_of(user.pk):
            seat.name = ""
            _remove_owner(table, seat)

    _change_seats(user.seats.all(), anonymise)
    Feedback.objects.filter(sender=user).delete()


@receiver(signals.exporting)
def export_games(user: User, **kwargs: Any) -> dict[str, Any]:
    notes = ("text", "sent_at")
    return {
        "games": [
            {
                "seat": s.number,
                "created": s.table.created_at,
                "record": write_record(history.build_record(s.table)),
            }
            for s in user.seats.select_related("table").order_by("pk")
        ],
        "awards": list(
            user.awards.values("won", "points", "against", "mu_change", "voided", "granted_at")
        ),
        "deals_of_the_day": list(user.daily_entries.values("daily", "score")),
        "saved_rules": list(user.saved_rules.values("name", "rules")),
        "chat": list(user.messages.values("phrase", *notes)),
        "reports": list(Report.objects.filter(sender=user).values(*notes)),
        "feedback": list(Feedback.objects.filter(sender=user).values(*notes)),
    }


def _remove_owner(table: Table, seat: Seat) -> None:
    if table.status == Status.WAITING:
        return seats.vacate(table, seat)
    seat.user, seat.stand_in = None, False
    if table.is_running:
        seat.level = Level.MEDIUM
    seat.save()


def _change_seats(seats_to_change: QuerySet[Seat], change: Callable[[Table, Seat], None]) -> None:
    """Call `change` for each of a user's seats, while its table is locked."""
    for table_id, user_id in list(seats_to_change.order_by("table").values_list("table", "user")):
        with locked_table(table_id) as table:
            if seat := table.seat_of(user_id):
                change(table, seat)
