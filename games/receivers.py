"""What happens at tables when a person signs up, is renamed, loses access or is forgotten."""

from collections.abc import Iterator
from typing import Any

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
def _hand_over(guest: User, user: User, **kwargs: Any) -> None:
    guest.awards.update(user=user)
    guest.messages.update(user=user)
    guest.saved_rules.exclude(name__in=user.saved_rules.values("name")).update(user=user)
    guest.reports.update(accused=user)
    guest.invitations.exclude(table__invitations__recipient=user).update(recipient=user)
    for table, seat in _seats_of(guest):
        if table.host_id == guest.pk:
            table.host = user
        if table.seat_of(user.pk):  # nobody may hold two hands
            _disown(table, seat)
        else:
            seat.user, seat.is_guest, seat.connected = user, user.is_guest, False
            joining.name_seat(table, seat, user.name or seat.name)
        if table.outcome == Outcome.PLAYED_OUT:
            results.set_company(table)
    standings.recount(user)


@receiver(signals.renamed)
def _rename_seats(user: User, **kwargs: Any) -> None:
    for table, seat in _seats_of(user):
        joining.name_seat(table, seat, user.name)
    standings.recount(user)


@receiver(signals.access_changed)
def _tell_sockets(user: User, **kwargs: Any) -> None:
    if user.is_barred:
        for table, seat in _seats_of(user, unfinished=True):
            seats.give_up(table, seat)
    broadcast.access_changed(user.pk)


@receiver(signals.notifications_changed)
def _tell_news(user: User, **kwargs: Any) -> None:
    broadcast.notifications_changed(user.pk)


@receiver(signals.site_changed)
def _show_banner(site: Site, **kwargs: Any) -> None:
    broadcast.send(broadcast.EVERYONE, "banner.changed", sv=site.banner_sv, en=site.banner_en)


@receiver(signals.erasing)
def _leave_nameless_seats(user: User, **kwargs: Any) -> None:
    for table, seat in _seats_of(user):
        seats.give_up(table, seat)
        if table.seat_of(user.pk):
            seat.name = ""
            _disown(table, seat)
    Feedback.objects.filter(sender=user).delete()


@receiver(signals.exporting)
def _export(user: User, **kwargs: Any) -> dict[str, Any]:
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


def _seats_of(user: User, unfinished: bool = False) -> Iterator[tuple[Table, Seat]]:
    """Each of a user's seats, with its table open for changes."""
    held = user.seats.exclude(table__status=Status.FINISHED) if unfinished else user.seats.all()
    for table_id in list(held.order_by("table").values_list("table", flat=True)):
        with locked_table(table_id) as table:
            if seat := table.seat_of(user.pk):
                yield table, seat


def _disown(table: Table, seat: Seat) -> None:
    if table.status == Status.WAITING:
        return seats.vacate(table, seat)
    seat.user, seat.stand_in = None, False
    if table.is_running:
        seat.level = Level.MEDIUM
    seat.save()
