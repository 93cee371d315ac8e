from collections.abc import Collection

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import ClubGame, Member, MemberStatus, Seat, Table
from games.tables import clocks
from games.tables.kinds import Link, TableKind, register

from . import handicap, history, latecomers, results

OTHER_GAMES_SHOWN = 2


@register
class ClubKind(TableKind):
    """A club's open table, to which "Play now" leads its members."""

    name = "club"
    label = gettext_noop("club")
    not_admitted = gettext_noop("This table is only for the members of a club.")
    has_host = rates_against_computers = False
    admits_latecomers = True
    needs_host = gettext_noop("That cannot be done at a club's table.")
    absent_must_agree = True  # or one who is losing could void a league game alone
    has_tally = offers_rematch = False  # a club has its league, and its open table
    waiting_template = "clubs/table_waiting.html"
    summary_template = "clubs/table_summary.html"
    closed_template = "clubs/table_closed.html"

    def admitted_ids(self, table: Table) -> tuple[int, ...]:
        members = Member.objects.filter(club=table.club_id, state=MemberStatus.ACTIVE)
        return tuple(members.exclude(user=None).values_list("user", flat=True))

    def names_of(self, table_id: int, user_ids: Collection[int]) -> dict[int, str]:
        members = Member.objects.active().filter(club__tables=table_id, user__in=user_ids)
        return dict(members.order_by("pk").values_list("user", "name"))

    def other_games(self, table: Table) -> tuple[tuple[str, str], ...]:
        if self.has_fixed_seats:
            return ()
        games = history.with_scores(latecomers.running_games(table.club_id or 0))
        return tuple(
            (game.table.code, ", ".join(str(score.member) for score in game.seating))
            for game in games[:OTHER_GAMES_SHOWN]
            if game.table
        )

    def possible_companions(self, table: Table) -> tuple[tuple[int, str], ...]:
        if self.has_fixed_seats:
            return ()
        members = Member.objects.active().filter(club=table.club_id).order_by("name")
        seated = results.seated_members(table)
        return tuple(members.exclude(seated).values_list("pk", "name"))

    def head_starts(self, table: Table) -> tuple[int, ...]:
        """Leave out those who have gone, as the game starts without them."""
        if table.deals or not (table.club and table.club.has_handicap):
            return ()
        members = {
            number: member
            for number, member in results.members_by_seat(table).items()
            if not clocks.has_gone(table, table.holder_of(table.seating[number - 1]))
        }
        points = handicap.head_starts_of([*members.values()], table.game.rules.target)
        by_seat = dict(zip(members, points, strict=True))
        return tuple(by_seat.get(seat.number, 0) for seat in table.seating)

    def begin(self, table: Table) -> None:
        results.register_table(table)

    def note_latecomer(self, table: Table, seat: Seat) -> None:
        results.register_latecomer(table, seat)

    def store_result(self, table: Table) -> None:
        super().store_result(table)
        results.record_table(table)
        latecomers.count_in(table)

    def result_note(self, table: Table) -> str:
        game = ClubGame.objects.filter(table=table).first()
        return game.why_not_counted if game else ""

    def back_link(self, code: str) -> Link:
        return Link(_("To the club"), reverse("club-of-table", args=[code]))
