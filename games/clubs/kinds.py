from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import ClubGame, Member, MemberStatus, Table
from games.tables.kinds import Link, TableKind, register

from . import results


@register
class ClubKind(TableKind):
    """A club's open table, to which "Play now" leads its members."""

    name = "club"
    label = gettext_noop("club")
    not_admitted = gettext_noop("This table is only for the members of a club.")
    has_host = False
    needs_host = gettext_noop("That cannot be done at a club's table.")
    absent_must_agree = True  # or one who is losing could void a league game alone
    has_tally = offers_rematch = False  # a club has its league, and its open table
    waiting_template = "clubs/table_waiting.html"
    summary_template = "clubs/table_summary.html"
    closed_template = "clubs/table_closed.html"

    def admitted_ids(self, table: Table) -> tuple[int, ...]:
        members = Member.objects.filter(club=table.club_id, state=MemberStatus.ACTIVE)
        return tuple(members.exclude(user=None).values_list("user", flat=True))

    def possible_companions(self, table: Table) -> tuple[tuple[int, str], ...]:
        if self.has_fixed_seats:
            return ()
        members = Member.objects.active().filter(club=table.club_id).order_by("name")
        seated = results.seated_members(table)
        return tuple(members.exclude(seated).values_list("pk", "name"))

    def begin(self, table: Table) -> None:
        results.register_table(table)

    def store_result(self, table: Table) -> None:
        super().store_result(table)
        results.record_table(table)

    def result_note(self, table: Table) -> str:
        game = ClubGame.objects.filter(table=table).first()
        return game.why_not_counted if game else ""

    def back_link(self, code: str) -> Link:
        return Link(_("To the club"), reverse("club-of-table", args=[code]))
