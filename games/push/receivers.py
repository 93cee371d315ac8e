"""What brings a notice. These run on the thread that makes moves, and so only queue it."""

from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.dispatch import receiver

from accounts.models import Browser
from accounts.signals import browsers_merging
from games.clubs import signals as clubs
from games.gatherings import signals as gatherings
from games.models import Invitation, InvitationKind, Member, Seat, Subscription, Table
from games.tables import clocks, events

from . import notices
from .outbox import tell

CLUB_INTERVAL = timedelta(minutes=30)  # between two calls to play from the same member


@receiver(events.turn_waiting)
def tell_of_turn(table: Table, seat: Seat, **kwargs: Any) -> None:
    tell(notices.TURN, [seat.user_id], table)
    if table.is_slow:
        tell(notices.CLOCK, [seat.user_id], table)


@receiver(events.turn_missed)
def tell_of_missed_turn(table: Table, seat: Seat, **kwargs: Any) -> None:
    if table.is_slow:
        tell(notices.MISSED_TURN, [seat.user_id], table)


@receiver(events.asked_to_play_on)
def tell_of_pause(table: Table, seat: Seat, **kwargs: Any) -> None:
    tell(notices.PLAY_ON, [seat.user_id], table)


@receiver(events.asked_to_agree)
def tell_of_proposal(table: Table, seat: Seat, **kwargs: Any) -> None:
    if table.is_slow and not seat.is_awaited:  # it must not take the place of "Your turn"
        tell(notices.PROPOSAL, [seat.user_id], table)


@receiver(events.game_ended)
def tell_of_result(table: Table, **kwargs: Any) -> None:
    if table.is_slow and table.version and not table.against_computers:
        tell(notices.RESULT, _not_looking(table), table)


@receiver(events.seat_taken)
def tell_of_arrival(table: Table, seat: Seat, **kwargs: Any) -> None:
    others = [user_id for user_id in _not_looking(table) if user_id != seat.user_id]
    tell(notices.SEATED, others, table)


@receiver(events.invited)
def tell_of_invitation(table: Table, invitation: Invitation, **kwargs: Any) -> None:
    if invitation.kind != InvitationKind.PLAY_ON:
        tell(notices.INVITATION, [invitation.recipient_id], table)


@receiver(clubs.wants_to_play)
def tell_the_club(member: Member, table: Table, **kwargs: Any) -> None:
    if cache.add(f"wants-to-play:{member.pk}", True, CLUB_INTERVAL.total_seconds()):
        others = member.club.members.active().exclude(pk=member.pk)
        tell(notices.CLUB, others.values_list("user", flat=True), table)


@receiver(clubs.called_to_table)
def tell_of_seating(user_ids: list[int], **kwargs: Any) -> None:
    tell(notices.EVENING, user_ids)


@receiver(gatherings.time_changed)
def tell_of_next_time(user_ids: list[int], **kwargs: Any) -> None:
    tell(notices.NEXT_TIME, user_ids)


@receiver(gatherings.begun)
def tell_of_start(user_ids: list[int], **kwargs: Any) -> None:
    tell(notices.GATHERING, user_ids)


@receiver(browsers_merging)
def keep_subscription(old: Browser, kept: Browser, **kwargs: Any) -> None:
    if not Subscription.objects.filter(browser=kept).exists():
        Subscription.objects.filter(browser=old).update(browser=kept)


def _not_looking(table: Table) -> list[int | None]:
    return [seat.user_id for seat in table.players if not clocks.is_looking(seat)]
