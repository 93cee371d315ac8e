"""The live parts of a club's page, which is read once for all who watch it."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.models import Club, ClubGame, Evening, Member, Status
from games.sockets.feeds import LivePage, Parts
from games.tables import clocks, presence

from . import history, league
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
        return {"own": self.render("clubs/club_own.html", game=self.game_of(member))} | shared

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
        tables = unfinished_tables(self.club.pk).filter(status=Status.WAITING, deals=None)
        names = (
            [s.name for s in table.people if not clocks.is_away_for(s, clocks.AWAY_TIMEOUT)]
            for table in tables
        )
        return list(filter(None, names))

    @cached_property
    def running(self) -> list[ClubGame]:
        games = self.club.games.filter(finished_at=None, evening=None)
        return list(history.with_scores(games).select_related("sheet").order_by("pk"))

    @cached_property
    def evening(self) -> Evening | None:
        """The running one, or one that has just ended."""
        latest = self.club.evenings.order_by("pk").last()
        is_old = latest and latest.finished_at and timezone.now() - latest.finished_at > SHOWN_FOR
        return None if is_old else latest

    @cached_property
    def league(self) -> league.League:
        current = league.current_league(self.club)
        return current._replace(rows=current.rows[:SHOWN_IN_LEAGUE])

    @cached_property
    def latest(self) -> list[ClubGame]:
        return list(history.finished_games(self.club)[:SHOWN_GAMES])
