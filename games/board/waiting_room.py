"""The screen before the deal."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.common import rule_labels
from games.common.lengths import LENGTHS, GameLength
from games.common.opponents import LADDER
from games.models import Clock
from games.rummy import SeatView
from games.tables import offers, terms
from games.tables.access import Viewer, needs_account
from games.tables.state import SeatState, TableState

from .players import Player, Players


class SeatRow(NamedTuple):
    seat: SeatState
    player: Player
    may_remove: bool
    may_choose: bool  # as one's partner
    head_start: int


def waiting_context(
    state: TableState, viewer: Viewer, view: SeatView, players: Players
) -> dict[str, Any]:
    host, own = state.seat_of(state.host_id), state.seat_of(viewer.user_id)
    context: dict[str, Any] = {
        "state": state,
        "seats": sorted(
            (_seat_row(state, own, *each) for each in zip(state.seats, players, strict=True)),
            key=lambda row: row.player.side,
        ),
        "has_partners": view.rules.partners,
        "host": players[host.number - 1] if host else None,
        "missing": ", ".join(
            players[n - 1].name for n in state.waiting.missing if n != viewer.seat
        ),
        "preset": rule_labels.PRESETS[view.rules.preset],
        "house_rules": [
            rule
            for rule in rule_labels.house_rules(view.rules)
            if state.kind.has_host or rule.name != rule_labels.OPTIONS["target"].name
        ],
        "length": GameLength(view.rules.target, state.game.deals),
        "lengths": LENGTHS,
        "has_head_starts": any(state.waiting.head_starts),
        "clock_label": Clock(state.clock).label,
        "terms": terms.fingerprint(state.waiting.terms),
    }
    if own is None:
        why_not = offers.why_not_sit(state, viewer.user_id)
        return context | {
            "why_not_sit": why_not and _(why_not),
            "must_sign_in": not viewer.has_account
            and (needs_account(state) or not state.admission.invited_guests),
        }
    why_not_start = offers.why_not_start(state, own)
    left_out = offers.seats_left_out(state, own) if state.kind.has_host else []
    unaware = [seat for seat in state.seats if seat.number in state.waiting.unaware and seat != own]
    absent_host = offers.absent_host(state, own)
    return context | {
        "changes": _changes(own.former_terms, state.waiting.terms) if own.former_terms else (),
        "is_told": own.is_told,
        "unaware": _names(players, unaware),
        "is_in_hosts_place": state.waiting.host_has_gone and own != host and not why_not_start,
        "left_out": _names(players, left_out),
        "host_keeps_seat": absent_host and absent_host not in left_out,
        "must_sign_in": why_not_start == offers.NEEDS_ACCOUNT,
        "may_invite": not offers.why_not_invite(state),
        "may_host": not offers.why_not_host(state, own),
        "may_add_computer": not offers.why_not_add_computer(state, own),
        "may_choose_game": not offers.why_not_choose_game(state, own),
        "may_team_up": not offers.why_not_team_up(state, own),
        "may_add_companion": not offers.why_not_add_companion(state, own)
        and state.waiting.companions != (),
        "is_shared": bool(state.device_of(own.number)),
        "may_start": not why_not_start,
        "ladder": LADDER,
    }


def _seat_row(state: TableState, own: SeatState | None, seat: SeatState, player: Player) -> SeatRow:
    head_start = state.waiting.head_starts[seat.number - 1] if state.waiting.head_starts else 0
    if own is None:
        return SeatRow(seat, player, False, False, head_start)
    is_partner = seat == state.partner_of(own)
    may_choose = not (is_partner or offers.why_not_choose_partner(state, own, seat))
    may_remove = not offers.why_not_remove(state, own, seat)
    return SeatRow(seat, player, may_remove, may_choose, head_start)


def _names(players: Players, seats: Iterable[SeatState]) -> str:
    return str(get_text_list([players[seat.number - 1].name for seat in seats], _("and")))


def _changes(former: str, present: str) -> list[tuple[str, str, str]]:
    """The name of each term that differs, with what it was and what it is."""
    before, now = _in_words(former), _in_words(present)
    return [(name, before[name], value) for name, value in now.items() if value != before[name]]


def _in_words(text: str) -> dict[str, str]:
    rules, clock, rated, is_friendly, deals = terms.Terms.parse(text)
    length = {str(rule_labels.OPTIONS["target"].name): str(GameLength(deals=deals))}
    return {
        _("Friendly"): _("Yes") if is_friendly else _("No"),
        _("Rated game"): _("Yes") if rated else _("No"),
        _("Clock"): str(Clock(clock).label),
        _("Rules"): str(rule_labels.PRESETS[rules.preset].name),
        **{str(rule.name): str(rule.value) for rule in rule_labels.rules_in_force(rules)},
        **(length if deals else {}),
    }
