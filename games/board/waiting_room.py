"""The screen before the deal."""

from typing import Any

from django.utils.translation import gettext as _

from games.common import rule_labels
from games.common.opponents import LADDER
from games.models import Clock
from games.rummy import SeatView
from games.tables import offers
from games.tables.access import Viewer, needs_account
from games.tables.state import TableState

from .players import Players


def waiting_context(
    state: TableState, viewer: Viewer, view: SeatView, players: Players
) -> dict[str, Any]:
    host, own = state.seat_of(state.host_id), state.seat_of(viewer.user_id)
    context: dict[str, Any] = {
        "state": state,
        "seats": [
            (seat, player, own and not offers.why_not_remove(state, own, seat))
            for seat, player in zip(state.seats, players, strict=True)
        ],
        "host": players[host.number - 1] if host else None,
        "missing": ", ".join(players[n - 1].name for n in state.missing if n != viewer.seat),
        "preset": rule_labels.PRESETS[view.rules.preset],
        "house_rules": () if state.deals else rule_labels.house_rules(view.rules),
        "clock_label": Clock(state.clock).label,
    }
    if own is None:
        why_not = offers.why_not_sit(state, viewer.user_id)
        return context | {
            "why_not_sit": why_not and _(why_not),
            "must_sign_in": needs_account(state) and not viewer.has_account,
        }
    return context | {
        "may_invite": not offers.why_not_invite(state),
        "may_host": not offers.why_not_host(state, own),
        "may_add_computer": not offers.why_not_add_computer(state, own),
        "may_start": not offers.why_not_start(state, own),
        "ladder": LADDER,
    }
