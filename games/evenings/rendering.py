"""The live parts of an evening's page and of the projector's, read once for all who watch."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from accounts.qr import qr_data_uri
from games.clubs import history
from games.clubs.rendering import MembersPage, by_name
from games.models import ClubGame, ClubScore, Evening, Member
from games.sockets.feeds import Parts

from . import scoring, services
from .access import screen_key
from .tables import can_go_online

SCREEN_SIZES = (8, 16, 36, services.MAX_PLAYERS)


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
        outcomes = services.outcomes_of(self.game)
        points = {seat.member: scoring.table_points(seat, outcomes) for seat in outcomes}
        return [(score, points[score.member_id]) for score in self.game.ranking]

    @property
    def can_go_online(self) -> bool:
        return can_go_online(self.game)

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
            name: self.render(f"evenings/{name}.html", is_organiser=member.is_organiser)
            for name in ("controls", "tables", "standings")
        }
        return {"own": self.render("evenings/own.html", **self.place_of(member))} | shared

    def place_of(self, member: Member) -> dict[str, Any]:
        """Return the member's row in the standings and their running game, either of them None."""
        seated = (t.game for t in self.playing for s in t.game.seating if s.member == member)
        row = next((row for row in self.standings if row.member == member), None)
        return {"row": row, "game": next(seated, None)}

    def screen(self, origin: str) -> Parts:
        link = origin + self.evening.get_absolute_url()
        qr = qr_data_uri(link) if self.evening.has_rounds_left else ""
        return {"screen": self.render("evenings/screen_live.html", link=link, qr=qr)}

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
            for s in services.standings(member_ids, self.games)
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
        return max(0, services.players_needed(self.evening) - len(self.checked_in))
