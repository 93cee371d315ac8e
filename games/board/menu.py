"""The parts of the table's page that lie outside `#table`, and change while it is open."""

from django.utils.safestring import SafeString

from games import rummy
from games.common import rule_labels
from games.common.markup import render_compact
from games.models import Clock, Status
from games.models.seat import SeatStatus
from games.models.table import Proposal
from games.tables import offers
from games.tables.access import Viewer
from games.tables.state import SeatState, TableState

from .graph import running_totals
from .players import Players, as_sides


def render_title(state: TableState, view: rummy.SeatView) -> SafeString:
    number = len(view.results) + (state.status == Status.PLAYING) + state.game.first_round - 1
    return render_compact("board/side.html#title", {"title": state.kind.title(state, number)})


def render_scores(
    state: TableState, viewer: Viewer, view: rummy.SeatView, players: Players
) -> SafeString:
    seated = [players[seat.number - 1] for seat in state.seats if not seat.is_empty]
    if not state.empty_seats:
        seated = list(as_sides(players))
    if state.admission.admitted_ids is not None and not viewer.may_watch:
        seated = []  # those outside do not learn who is admitted
    head_starts = running_totals(view)[0][: len(seated)]
    context = {
        "players": seated,
        "results": [scores[: len(seated)] for scores in view.results],
        "head_starts": head_starts if any(head_starts) else (),
        "totals": view.totals[: len(seated)],
        "before": state.game.first_round - 1,
    }
    return render_compact("board/side.html#scores", context)


def render_seat_menu(state: TableState, seat: int | None) -> SafeString:
    context: dict[str, object] = {"code": state.code, "kind": state.kind}
    if own := state.seat(seat or 0):
        has_others = not state.against_computers
        context |= {
            "may_pause": has_others and not offers.why_not_vote(state, own, Proposal.PAUSE),
            "may_end": has_others and not offers.why_not_vote(state, own, Proposal.END),
            "may_cut_short": not offers.why_not_vote(state, own, Proposal.LAST_ROUND),
            "plays_for_rating": own.plays_for_rating and state.is_running,
            "leaving": "" if offers.why_not_leave(state, own) else _what_leaving_means(state, own),
        }
    return render_compact("board/side.html#seat-menu", context)


def _what_leaving_means(state: TableState, own: SeatState) -> str:
    if state.status == Status.WAITING and not state.kind.has_fixed_seats:
        return "waiting"
    if state.rated:
        return "rated"
    staying = (SeatStatus.PLAYING, SeatStatus.ABSENT)
    others_stay = any(seat.state in staying and seat is not own for seat in state.seats)
    return "stand-in" if others_stay else "last"


def render_rules(state: TableState, rules: rummy.Rules) -> SafeString:
    in_force = rule_labels.rules_in_force(rules)
    target = rule_labels.OPTIONS["target"].name
    context = {
        "preset": rule_labels.PRESETS[rules.preset],
        "rules": [rule for rule in in_force if not (state.game.deals and rule.name == target)],
        "clock": Clock(state.clock).label,
        "rated": state.rated,
        "is_friendly": state.is_friendly,
    }
    return render_compact("board/side.html#rules", context)
