"""The live parts of a club's page and of an evening's. Each is read once for all who watch it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from games.common.qr import qr_data_uri
from games.models import Club, ClubGame, ClubScore, Evening, Member, Status
from games.sockets.feeds import LivePage, Parts
from games.tables import clocks, presence

from . import evening_tables, evenings, history, league, scoring
from .access import screen_key
from .locking import unfinished_tables

SHOWN_IN_LEAGUE, SHOWN_GAMES, SHOWN_FOR = 8, 3, timedelta(days=1)
SCREEN_SIZES = (8, 16, 36, evenings.MAX_PLAYERS)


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
        in_play = (game for game in self.running if not game.first_finished_at)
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
        return list(history.with_scores(games).order_by("pk"))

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


class StandingsRow(NamedTuple):
    member: Member
    score: scoring.EveningScore
    has_dropped_out: bool


@dataclass
class EveningTable:
    game: ClubGame

    @cached_property
    def seats(self) -> list[tuple[ClubScore, int | None]]:
        """Each with what it earned. A finished table is in the order of its result."""
        if not self.game.finished_at:
            return [(score, None) for score in self.game.seating]
        outcomes = evenings.outcomes_of(self.game)
        points = {seat.member: scoring.table_points(seat, outcomes) for seat in outcomes}
        return [(score, points[score.member_id]) for score in self.game.ranking]

    @property
    def can_go_online(self) -> bool:
        return evening_tables.can_go_online(self.game)

    @cached_property
    def progress(self) -> tuple[int, int]:
        """The deal that is being played, or 0 before the first, and the number of deals."""
        table, sheet = self.game.table, self.game.sheet
        if table:
            deals = table.deals or 0
            return min(len(table.game.results) + table.is_running, deals), deals
        return (len(sheet.rounds) + 1, sheet.deals or 0) if sheet else (0, 0)


class EveningPage(MembersPage):
    def __init__(self, evening: Evening) -> None:
        super().__init__(evening.club)
        self.evening = evening

    def get_context(self) -> dict[str, Any]:
        return super().get_context() | {"evening": self.evening}

    def parts(self, member: Member) -> Parts:
        shared = {
            name: self.render(f"clubs/evening_{name}.html", is_organiser=member.is_organiser)
            for name in ("controls", "tables", "standings")
        }
        return {"own": self.render("clubs/evening_own.html", **self.place_of(member))} | shared

    def place_of(self, member: Member) -> dict[str, Any]:
        """Return the member's row in the standings and their running game, either of them None."""
        seated = (t.game for t in self.playing for s in t.game.seating if s.member == member)
        row = next((row for row in self.standings if row.member == member), None)
        return {"row": row, "game": next(seated, None)}

    def screen(self, origin: str) -> Parts:
        link = origin + self.evening.get_absolute_url()
        qr = qr_data_uri(link) if self.evening.has_rounds_left else ""
        return {"screen": self.render("clubs/screen_live.html", link=link, qr=qr)}

    @property
    def screen_url(self) -> str:
        return reverse("evening-screen", args=[self.evening.pk, screen_key(self.evening)])

    @cached_property
    def games(self) -> list[ClubGame]:
        return list(history.with_scores(self.evening.games.order_by("round", "number")))

    @cached_property
    def tables(self) -> list[EveningTable]:
        """Those of the round that was seated last."""
        return [EveningTable(game) for game in self.games if game.round == self.evening.round]

    @property
    def earlier_tables(self) -> list[EveningTable]:
        return [EveningTable(game) for game in self.games if game.round < self.evening.round]

    @property
    def playing(self) -> list[EveningTable]:
        return [table for table in self.tables if not table.game.finished_at]

    @cached_property
    def standings(self) -> list[StandingsRow]:
        entrants = {e.member_id: e for e in self.evening.entrants.select_related("member")}
        member_ids = [member.pk for member in by_name(e.member for e in entrants.values())]
        return [
            StandingsRow(entrants[s.member].member, s, entrants[s.member].has_dropped_out)
            for s in evenings.standings(member_ids, self.games)
        ]

    @property
    def has_scores(self) -> bool:
        return any(game.finished_at for game in self.games)

    @property
    def podium(self) -> list[tuple[int, list[StandingsRow]]]:
        """Each of the first three places that anyone has, with those who share it."""
        steps = ((n, [row for row in self.standings if row.score.place == n]) for n in (1, 2, 3))
        return [(place, rows) for place, rows in steps if rows]

    @cached_property
    def checked_in(self) -> list[Member]:
        return by_name(row.member for row in self.standings if not row.has_dropped_out)

    @property
    def table_numbers(self) -> list[tuple[Member, int | None]]:
        numbers = {s.member_id: t.game.number for t in self.tables for s in t.game.seating}
        return [(member, numbers.get(member.pk)) for member in self.checked_in]

    @property
    def size(self) -> int:
        """The number of players that the projector's layout makes room for."""
        return next(size for size in SCREEN_SIZES if len(self.standings) <= size)

    @property
    def not_checked_in(self) -> list[Member]:
        return [member for member in self.members if member not in self.checked_in]

    @property
    def next_round(self) -> int:
        return self.evening.round + 1

    @property
    def players_missing(self) -> int:
        return max(0, evenings.players_needed(self.evening) - len(self.checked_in))
