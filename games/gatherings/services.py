"""Setting a club's next time, answering, and telling of its start."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.locking import locked_club, locked_for
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Attendance, Club, Gathering, GatheringAnswer, Member
from games.models.gathering import NEWS_TIME, WEEK

from . import signals


class GatheringPlan(NamedTuple):
    starts_at: datetime  # in the zone by whose clock it comes again
    is_weekly: bool = False
    is_tournament: bool = False
    text: str = ""


def current(club: Club) -> Gathering | None:
    """Return the club's gathering, unless it is over or has been called off."""
    gathering = Gathering.objects.filter(club=club, is_called_off=False).first()
    return gathering if gathering and gathering.upcoming else None


def plan_of(gathering: Gathering) -> GatheringPlan:
    start = gathering.upcoming or gathering.first
    return GatheringPlan(start, gathering.is_weekly, gathering.is_tournament, gathering.text)


def arrange(actor: Member, plan: GatheringPlan, seen: int | None = None) -> None:
    """Set or change the next time. `seen` is the revision that the form was filled in from."""
    with locked_for(actor, organiser=True) as club:
        before = plan_of(running) if (running := current(club)) else None
        if before == plan:
            return
        gathering = Gathering.objects.filter(club=club).first() or Gathering(club=club)
        _require_unchanged(gathering, seen)
        is_moved = before is None or before.starts_at != plan.starts_at
        if is_moved and plan.starts_at <= timezone.now():
            raise ActionError(_("That time has passed."))
        if gathering.pk and not gathering.upcoming:  # so that a calendar keeps the earlier one
            gathering.uid = Gathering().uid
        if is_moved:
            gathering.former_start = before and before.starts_at
        vars(gathering).update(plan._asdict(), time_zone=str(plan.starts_at.tzinfo))
        gathering.is_called_off = False
        _save(gathering, actor if is_moved else None)


def call_off(actor: Member, seen: int | None, day: str = "") -> None:
    """Call it off for good, or with a `day` only that week's."""
    with locked_for(actor, organiser=True) as club:
        gathering = current(club)
        if gathering is None or day not in ("", str(gathering.day)):  # it is done already
            return
        _require_unchanged(gathering, seen)
        if day and gathering.is_weekly:
            gathering.former_start = plan_of(gathering).starts_at
            gathering.starts_at = gathering.former_start + WEEK
        else:
            gathering.starts_at, gathering.is_weekly = plan_of(gathering).starts_at, False
            gathering.is_called_off = True
        _save(gathering, actor)


def answer(actor: Member, day: str, attendance: str) -> None:
    """`day` is the one on the member's page, so that an old tab answers for no other week."""
    with locked_for(actor) as club:
        gathering = current(club)
        if gathering is None or day != str(gathering.day):
            raise ActionError(_("The time has changed since that page was shown. Have a look."))
        if attendance not in Attendance.values:
            raise ActionError(_("That message could not be understood."))
        GatheringAnswer.objects.update_or_create(
            member=actor, defaults={"day": gathering.day, "attendance": attendance}
        )


def _due() -> QuerySet[Gathering]:
    return Gathering.objects.filter(due_at__lte=timezone.now())


def tell_of_starts() -> None:
    """Tell those who have said yes, unless the server was down until long after the start."""
    for club_id in list(_due().values_list("club", flat=True)):
        with locked_club(club_id):
            for gathering in _due().filter(club=club_id):
                now = timezone.now()
                if gathering.has_begun and plan_of(gathering).starts_at > now - NEWS_TIME:
                    _tell_of_start(gathering)
                gathering.due_at = gathering.start_after(now)
                gathering.save()


def _tell_of_start(gathering: Gathering) -> None:
    members = gathering.club.members.active().exclude(user=None)
    coming = GatheringAnswer.objects.filter(
        member__in=members, day=gathering.day, attendance=Attendance.YES
    )
    coming.update(told_at=timezone.now())
    user_ids = list(coming.values_list("member__user", flat=True))
    for user_id in user_ids:
        broadcast.notifications_changed(user_id)
    signals.begun.send(Gathering, user_ids=user_ids)


def _require_unchanged(gathering: Gathering, seen: int | None) -> None:
    if seen not in (None, gathering.revision):
        raise ActionError(_("The time has changed since that page was shown. Have a look."))


def _save(gathering: Gathering, mover: Member | None) -> None:
    """`mover` is the one who has changed its time, if anyone has."""
    gathering.revision, gathering.changed_at = gathering.revision + 1, timezone.now()
    gathering.due_at = None if gathering.is_called_off else gathering.start_after(timezone.now())
    gathering.save()
    if mover:
        others = gathering.club.members.active().exclude(pk=mover.pk)
        signals.time_changed.send(Gathering, user_ids=[*others.values_list("user", flat=True)])
