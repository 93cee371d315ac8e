"""The parts of the table's menu that change while the page is open."""

from django.utils.safestring import SafeString

from games import rummy
from games.common import rule_labels
from games.common.markup import cache_per_language, render_compact, render_partial
from games.models import Clock, Kind, Status
from games.models.seat import SeatStatus
from games.models.table import Proposal
from games.tables import offers
from games.tables.state import SeatState, TableState


def seat_menu(state: TableState, seat: int | None) -> SafeString:
    own = state.seat(seat or 0)
    if own is None:
        return render_partial("board/side.html#seat-menu")
    has_others = not state.against_computers
    return render_partial(
        "board/side.html#seat-menu",
        code=state.code,
        may_pause=has_others and not offers.why_not_vote(state, own, Proposal.PAUSE),
        may_end=has_others and not offers.why_not_vote(state, own, Proposal.END),
        leaving="" if offers.why_not_leave(state, own) else _what_leaving_means(state, own),
    )


def _what_leaving_means(state: TableState, own: SeatState) -> str:
    if state.status == Status.WAITING and not state.deals:
        return "waiting"
    if state.kind == Kind.DAILY:
        return "daily"
    if state.rated:
        return "rated"
    staying = (SeatStatus.PLAYING, SeatStatus.ABSENT)
    others_stay = any(seat.state in staying and seat is not own for seat in state.seats)
    return "stand-in" if others_stay else "last"


@cache_per_language(256)
def rules_in_force(rules: rummy.Rules, clock: int, rated: bool, deals: int | None) -> SafeString:
    in_force = rule_labels.rules_in_force(rules)
    target = rule_labels.OPTIONS["target"].name
    context = {
        "preset": rule_labels.PRESETS[rules.preset],
        "rules": [rule for rule in in_force if not (deals and rule.name == target)],
        "clock": Clock(clock).label,
        "rated": rated,
    }
    return render_compact("board/side.html#rules", context)
