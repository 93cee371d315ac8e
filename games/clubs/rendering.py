"""The live parts of a club's page, which is read once for all who watch it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import Bond, Relation
from games.models import (
    Attendance,
    Club,
    ClubGame,
    Evening,
    Gathering,
    GatheringAnswer,
    Member,
    Message,
    Status,
)
from games.sockets.feeds import LivePage, Parts
from games.tables import clocks, presence

from . import history, league, message_board
from .locking import unfinished_tables

SHOWN_IN_LEAGUE, SHOWN_GAMES, SHOWN_FOR = 8, 3, timedelta(days=1)


def by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: (member.name.casefold(), member.pk))


class Person(NamedTuple):
    """A member, as the list of those who are here shows one."""

    pk: int
    name: str

    def __str__(self) -> str:
        return self.name


class MembersPage(LivePage):
    """A live page for a club's members. static/js/clubs/own-rows.js marks the viewer's rows."""

    def __init__(self, club: Club) -> None:
        super().__init__()
        self.club = club

    def get_context(self) -> dict[str, Any]:
        return super().get_context() | {"club": self.club}

    @cached_property
    def members(self) -> list[Member]:
        return by_name(self.club.members.active())

    def member_for(self, user_id: int) -> Member | None:
        return next((member for member in self.members if member.user_id == user_id), None)

    def parts(self, member: Member) -> Parts:
        raise NotImplementedError


class ClubPage(MembersPage):
    def parts(self, member: Member) -> Parts:
        """Return all but the list of those who are here."""
        shared = {
            name: self.render(f"clubs/club_{name}.html", is_organiser=member.is_organiser)
            for name in ("tonight", "now", "running", "results")
        }
        return shared | {
            "own": self.render("clubs/club_own.html", game=self.game_of(member)),
            "gathering": self.render(
                "clubs/club_gathering.html",
                is_organiser=member.is_organiser,
                own_answer=self.answers.get(member.pk),
            ),
            "messages": self.render("clubs/club_messages.html", **self.messages_for(member)),
        }

    def messages_for(self, member: Member) -> dict[str, Any]:
        """Return the board's lines as a member sees them, and the writers whom they have muted."""
        bonds = self.silenced[member.user_id]
        lines = (line for line in self.messages if line.user_id not in bonds)
        muted = (other for other in self.members if bonds.get(other.user_id) == Bond.MUTE)
        return {"lines": tuple(islice(lines, message_board.MAX_SHOWN)), "muted": tuple(muted)}

    def game_of(self, member: Member) -> ClubGame | None:
        """Return the member's game. A sheet that has been left for a day is only in the list."""
        since = timezone.now() - SHOWN_FOR
        in_play = (game for game in self.running if not game.first_finished_at)
        in_play = (game for game in in_play if not game.sheet or game.sheet.changed_at > since)
        return next((g for g in in_play if any(s.member == member for s in g.seating)), None)

    def render_here(self, before: tuple[Person, ...] | None) -> SafeString:
        """Render the list of those who are here, or its changes for a page that shows `before`."""
        if before is None:
            return self.render("clubs/club_here.html")
        gone, come = set(before) - set(self.online), set(self.online) - set(before)
        neighbours = pairwise([None, *self.online]) if come else ()
        return self.render(
            "clubs/club_here_changes.html",
            gone=tuple(sorted(gone)),
            come=tuple((earlier, person) for earlier, person in neighbours if person in come),
        )

    @cached_property
    def online(self) -> tuple[Person, ...]:
        user_ids = presence.online_user_ids([m.user_id for m in self.members if m.user_id])
        return tuple(Person(m.pk, str(m)) for m in self.members if m.user_id in user_ids)

    @cached_property
    def waiting(self) -> list[list[str]]:
        """The names of those at each open table. A second one opens when the first is full."""
        tables = unfinished_tables(self.club.pk).filter(status=Status.WAITING, club_game=None)
        names = (
            [s.name for s in table.people if not clocks.is_away_for(s, clocks.AWAY_TIMEOUT)]
            for table in tables
        )
        return list(filter(None, names))

    @cached_property
    def running(self) -> list[ClubGame]:
        games = self.club.games.filter(finished_at=None, evening=None)
        return list(history.with_scores(games).select_related("sheet").order_by("pk"))

    @property
    def has_game_online(self) -> bool:
        return any(game.table_id for game in self.running)

    @cached_property
    def evening(self) -> Evening | None:
        """The running one, or one that has just ended."""
        latest = self.club.evenings.order_by("pk").last()
        is_old = latest and latest.finished_at and timezone.now() - latest.finished_at > SHOWN_FOR
        return None if is_old else latest

    @cached_property
    def messages(self) -> list[Message]:
        """More than are shown, as a member may have muted some."""
        return list(message_board.shown_messages(self.club.pk)[: 4 * message_board.MAX_SHOWN])

    @cached_property
    def silenced(self) -> dict[int | None, dict[int | None, str]]:
        """For each member's user, the board's writers whom they have muted or blocked."""
        bonds = Relation.objects.filter(
            user__memberships__club=self.club, other__in={line.user_id for line in self.messages}
        )
        silenced: dict[int | None, dict[int | None, str]] = defaultdict(dict)
        for bond in bonds.exclude(kind=Bond.FRIEND).order_by("-kind"):  # a block outranks a mute
            silenced[bond.user_id][bond.other_id] = bond.kind
        return silenced

    @cached_property
    def gathering(self) -> Gathering | None:
        gathering = Gathering.objects.filter(club=self.club).first()
        return gathering if gathering and gathering.upcoming else None

    @cached_property
    def answers(self) -> dict[int, str]:
        """Each member's answer for the next time."""
        if not (self.gathering and (day := self.gathering.day)):
            return {}
        answers = GatheringAnswer.objects.filter(member__club=self.club, day=day)
        return dict(answers.values_list("member", "attendance"))

    @property
    def attendances(self) -> list[tuple[Attendance, list[Member]]]:
        each = ((a, [m for m in self.members if self.answers.get(m.pk) == a]) for a in Attendance)
        return [(attendance, members) for attendance, members in each if members]

    @cached_property
    def league(self) -> league.League:
        current = league.current_league(self.club)
        return current._replace(rows=current.rows[:SHOWN_IN_LEAGUE])

    @cached_property
    def latest(self) -> list[ClubGame]:
        return list(history.finished_games(self.club)[:SHOWN_GAMES])
