from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.clubs.kinds import ClubKind
from games.common import broadcast
from games.models import Member, Outcome, SeatStatus, Table
from games.tables import clocks
from games.tables.kinds import Link, register


@register
class EveningKind(ClubKind):
    """A table in one round of an evening, which plays a number of deals."""

    name = "evening"
    label = gettext_noop("tournament")
    has_fixed_seats = says_deal = True
    admits_latecomers = may_agree_to_end = gives_awards = False
    waiting_template = "evenings/table_waiting.html"
    summary_template = "evenings/table_summary.html"
    closed_template = "evenings/table_closed.html"

    def begin(self, table: Table) -> None:
        """Have a stand-in play for each who has not come. The game was registered when seated."""
        for seat in table.seating:
            if not clocks.is_at_page(seat) or seat.stand_in:
                seat.saw_deal = False
                if not seat.stand_in:
                    seat.change_state(SeatStatus.ABSENT)
                seat.save()

    def outcome_when_all_leave(self, table: Table) -> Outcome:
        """Let the finished deals count, if there are any."""
        return Outcome.STOPPED if table.game.results else Outcome.ABANDONED

    def note_visit(self, table: Table, player: User) -> None:
        """Take the visit as the answer to the call to this table."""
        if Member.objects.filter(user=player, called_to__table=table).update(called_to=None):
            broadcast.notifications_changed(player.pk)

    def back_link(self, code: str) -> Link:
        return Link(_("To the tournament"), reverse("evening-of-table", args=[code]))
