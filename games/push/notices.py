"""The kinds of notice. Each is put into words as it leaves, or dropped if it is no longer so.

No notice names a card. Nor has it a table's or a club's address, which is an invitation.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import relations
from accounts.models import User
from games.models import (
    Alert,
    ClubGame,
    Gathering,
    Member,
    Outcome,
    Placing,
    PushSettings,
    Seat,
    Status,
    Subject,
    Table,
)
from games.models.gathering import NEWS_TIME
from games.models.invitation import InvitationKind
from games.models.table import PROPOSAL_SENTENCES, Proposal
from games.sockets.notifications import begun_gathering
from games.tables import clocks, offers
from games.tables.access import find_seat
from games.tables.state import build_state

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
MOMENT = timedelta(seconds=3)  # in which a page that is only loading comes back


class NoticeText(NamedTuple):
    title: str
    body: str
    url: str = ""  # if not the table's


Writer = Callable[[User, Table | None], NoticeText | None]


class NoticeKind(NamedTuple):
    name: str
    subject: Subject | None  # with none, it cannot be turned off
    lifetime: timedelta  # after which it is not worth showing
    write: Writer
    delay: timedelta = timedelta(0)
    at_any_hour: bool = False


def _for_a_seat(write: Callable[[Table, Seat], NoticeText | None]) -> Writer:
    """Make a writer for one who must still have their seat."""

    def writer(user: User, table: Table | None) -> NoticeText | None:
        number = find_seat(table, user) if table else None
        return write(table, table.seating[number - 1]) if table and number else None

    return writer


def _others(table: Table, seat: Seat | None) -> dict[str, str]:
    others = [s.display_name for s in table.seating if s != seat and not s.is_empty]
    return {"others": str(get_text_list([*others], _("and")))}


@_for_a_seat
def _turn(table: Table, seat: Seat) -> NoticeText | None:
    is_reminder = table.is_slow and timezone.now() - table.moved_at >= clocks.REMINDER_DELAY
    if seat not in clocks.awaited_seats(table) or (clocks.is_looking(seat) and not is_reminder):
        return None
    if table.status == Status.BETWEEN_ROUNDS:
        body = _("The next round of the game with %(others)s is waiting for you.")
        return NoticeText(_("The round is over"), body % _others(table, seat))
    body = _("It is your turn in the game with %(others)s.")
    return NoticeText(_("Your turn"), body % _others(table, seat))


@_for_a_seat
def _clock(table: Table, seat: Seat) -> NoticeText | None:
    if not (seat.is_awaited and table.deadline):
        return None
    hours = max(1, round((table.deadline - timezone.now()) / HOUR))
    body = ngettext(
        "You have %(hours)d hour left to move in the game with %(others)s.",
        "You have %(hours)d hours left to move in the game with %(others)s.",
        hours,
    )
    return NoticeText(
        _("Your time is running out"), body % {"hours": hours, **_others(table, seat)}
    )


@_for_a_seat
def _missed_turn(table: Table, seat: Seat) -> NoticeText | None:
    if not (seat.missed_turn and table.is_running):
        return None
    body = _("Your time ran out in the game with %(others)s.") % _others(table, seat)
    if seat.stand_in:
        body += " " + _("The computer now plays for you until you are back.")
    return NoticeText(_("The computer played your turn"), body)


@_for_a_seat
def _play_on(table: Table, seat: Seat) -> NoticeText | None:
    if seat.agrees or not (table.paused and table.proposal == Proposal.PLAY_ON):
        return None
    names = get_text_list([other.display_name for other in table.players if other.agrees], _("and"))
    body = _("%(name)s would like to play on.") % {"name": names}
    return NoticeText(_("A paused game is waiting for you"), body)


@_for_a_seat
def _proposal(table: Table, seat: Seat) -> NoticeText | None:
    if seat.agrees or table.proposal not in PROPOSAL_SENTENCES:
        return None
    body = str(PROPOSAL_SENTENCES[table.proposal])
    names = get_text_list([other.display_name for other in table.players if other.agrees], _("and"))
    return NoticeText(_("Waiting for your answer"), body % {"name": names})


@_for_a_seat
def _result(table: Table, seat: Seat) -> NoticeText | None:
    if clocks.is_looking(seat):
        return None
    winners = [first.seat for first in Placing.objects.filter(seat__table=table, place=1)]
    if seat in winners:
        body = _("You won the game with %(others)s.") % _others(table, seat)
    elif winners:
        names = get_text_list([winner.display_name for winner in winners], _("and"))
        body = _("%(name)s won.") % {"name": names}
    else:
        body = str(Outcome(table.outcome).label)
    return NoticeText(_("The game is over"), body)


@_for_a_seat
def _seated(table: Table, seat: Seat) -> NoticeText | None:
    others = [other.display_name for other in table.people if other != seat]
    if clocks.is_looking(seat) or table.status == Status.FINISHED or not others:
        return None
    title = ngettext("%(names)s has sat down", "%(names)s have sat down", len(others))
    if table.is_running:
        body = _("The game has begun.")
    elif not offers.why_not_start(state := build_state(table), state.seats[seat.number - 1]):
        body = _("You can start the game.")
    else:
        body = _("Come to the table.")
    return NoticeText(title % {"names": get_text_list([*others], _("and"))}, body)


def _invitation(user: User, table: Table | None) -> NoticeText | None:
    invitation = user.invitations.filter(table=table, declined=False).first()
    if not (table and invitation) or offers.why_not_sit(build_state(table), user.pk):
        return None
    if relations.is_blocked_by(invitation.sender, [user.pk]):
        return None
    name = {"name": invitation.sender, "host": invitation.sender}
    if invitation.kind != InvitationKind.REMATCH:
        title = _("%(host)s invites you to play 500 Rummy") % name
    elif any(map(clocks.is_looking, user.seats.filter(table__rematch=table))):
        return None
    else:
        title = _("%(name)s would like a rematch") % name
    return NoticeText(title, _("A few turns a day") if table.is_slow else _("Come to the table."))


def _club(user: User, table: Table | None) -> NoticeText | None:
    if not (table and table.people) or offers.why_not_sit(build_state(table), user.pk):
        return None
    first = table.people[0]
    if table.seat_of(user.pk) or not first.user or relations.is_blocked_by(first.user, [user.pk]):
        return None
    return NoticeText(_("%(name)s wants to play") % {"name": first.display_name}, str(table.club))


def _evening(user: User, table: Table | None) -> NoticeText | None:
    """An open page answers the call by itself, and then there is nothing to tell."""
    places = Member.objects.active().filter(user=user)
    game = ClubGame.objects.filter(called__in=places, finished_at=None).order_by("pk").last()
    if game is None:
        return None
    body = _("Round %(round)s has begun. You sit at table %(number)s.")
    values = {"round": game.round, "number": game.number}
    return NoticeText(str(game.evening), body % values, game.get_absolute_url())


def _next_time(user: User, table: Table | None) -> NoticeText | None:
    gatherings = Gathering.objects.filter(club__members__in=user.memberships.active())
    gathering = gatherings.order_by("changed_at").last()
    if gathering is None or (start := gathering.upcoming) is None:
        return None
    own_zone = PushSettings.objects.filter(user=user).values_list("time_zone", flat=True).first()
    local = start.astimezone(ZoneInfo(own_zone or gathering.time_zone))
    if gathering.is_called_off:
        body = _("Called off: %(time)s.")
    else:
        body = _("Next time: %(time)s. Are you coming?")
    values = {"time": date_format(local, "l j F H:i")}
    return NoticeText(str(gathering.club), body % values, gathering.get_absolute_url())


def _gathering(user: User, table: Table | None) -> NoticeText | None:
    gathering = begun_gathering(user)
    if gathering is None:
        return None
    title = _("Time to play: %(club)s") % {"club": gathering.club}
    return NoticeText(
        title, gathering.text or _("Come to the table."), gathering.get_absolute_url()
    )


def _alert(user: User, table: Table | None) -> NoticeText | None:
    alerts = Alert.objects.filter(told_at__gt=timezone.now() - DAY).order_by("-told_at")
    if not (user.is_superuser and alerts):
        return None
    body = " ".join(dict.fromkeys(alert.get_trouble_display() for alert in alerts))
    return NoticeText(_("Spelbordet needs an admin"), body, reverse("admin:index"))


def _trial(user: User, table: Table | None) -> NoticeText:
    return NoticeText("Spelbordet", _("Notices work here."), reverse("notices"))


TURN = NoticeKind("turn", Subject.TURN, 3 * DAY, _turn, MOMENT)
MISSED_TURN = NoticeKind("missed turn", Subject.TURN, 3 * DAY, _missed_turn)
PLAY_ON = NoticeKind("play on", Subject.TURN, DAY, _play_on)
PROPOSAL = NoticeKind("proposal", Subject.TURN, DAY, _proposal)
RESULT = NoticeKind("result", Subject.TURN, 3 * DAY, _result, MOMENT)
CLOCK = NoticeKind("clock", Subject.CLOCK, 7 * DAY, _clock)
SEATED = NoticeKind("seated", Subject.SEATED, DAY, _seated, MOMENT)
INVITATION = NoticeKind("invitation", Subject.INVITATION, DAY, _invitation, MOMENT)
CLUB = NoticeKind("club", Subject.CLUB, HOUR / 4, _club, MOMENT)
EVENING = NoticeKind("evening", Subject.EVENING, HOUR / 2, _evening, MOMENT)
NEXT_TIME = NoticeKind("next time", Subject.CLUB, DAY, _next_time, MOMENT)
# A member who said yes has asked for it, whatever the hour.
GATHERING = NoticeKind("gathering", None, NEWS_TIME, _gathering, at_any_hour=True)
ALERT = NoticeKind("alert", None, DAY, _alert)
TRIAL = NoticeKind("trial", None, HOUR / 12, _trial, at_any_hour=True)

KINDS = {
    kind.name: kind
    for kind in (
        TURN,
        MISSED_TURN,
        PLAY_ON,
        PROPOSAL,
        RESULT,
        CLOCK,
        SEATED,
        INVITATION,
        CLUB,
        EVENING,
        NEXT_TIME,
        GATHERING,
        ALERT,
        TRIAL,
    )
}
