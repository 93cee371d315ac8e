"""Renders templates/board/table.html for one viewer. The page and the socket both show this."""

import html
import json
import time
from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from games import rummy
from games.common.markup import (
    cache_per_language,
    fixed_language,
    render_compact,
    render_partial,
    wrap_partial,
)
from games.common.numbers import score, signed
from games.models import Status
from games.rummy import SeatView
from games.tables.access import Viewer
from games.tables.state import TableState

from . import menu, regions
from .controls import get_controls, whose_turn, why_not_play
from .options import get_options
from .players import Players, get_players
from .selection import NO_SELECTION, Selection
from .sentences import describe_last_move, last_turns
from .status_bar import status_items
from .summary import ending_context
from .waiting_room import waiting_context

TEMPLATE = "board/table.html"
MIN_LOG_TURNS = 5


class TableMarkup(NamedTuple):
    """Elements that each replace the one with the same id on the page."""

    table: SafeString
    title: SafeString
    scores: SafeString
    log: SafeString
    seat_menu: SafeString
    rules: SafeString


@fixed_language
def render_table(
    state: TableState,
    viewer: Viewer,
    selection: Selection = NO_SELECTION,
    *,
    is_page: bool = False,
) -> TableMarkup:
    """A whole page shows `selection`. An update leaves that to the script, through its options."""
    view, players = _visible_view(state, viewer), get_players(state.seats, viewer.seat)
    round_number = len(view.results) + (state.status == Status.PLAYING)
    items = status_items(state, viewer, players)
    slots: dict[str, object] = {
        "attributes": _attributes(state, view, round_number),
        "version": state.version,
        "status_bar": render_partial("board/status_bar.html", items=items, code=state.code)
        if items
        else "",
        "clock": regions.clock(state.deadline),
        "last_move": describe_last_move(view.history, players),
    }
    if viewer.may_watch and state.status == Status.PLAYING:
        table = wrap_partial(
            TEMPLATE,
            slots | _round_slots(state, view, players, selection, is_page),
            screen="playing",
            seat=view.seat,
            has_melds=bool(view.melds),
            offers_hints=state.allows_hints,
            on_turn=state.allows_hints and view.on_turn,
        )
    else:
        table = render_compact(TEMPLATE, slots | _screen_context(state, viewer, view, players))

    seated = players if state.version else _without_empty_seats(state, players)
    turns = last_turns(view.history, players, max(MIN_LOG_TURNS, view.seats + 1))
    return TableMarkup(
        table,
        render_partial(
            "board/side.html#title", number=round_number, target=view.rules.target, kind=state.kind
        ),
        render_partial(
            "board/side.html#scores",
            players=seated,
            results=view.results,
            totals=view.totals[: len(seated)],
        ),
        regions.log(turns),
        menu.seat_menu(state, viewer.seat),
        menu.rules_in_force(view.rules, state.clock, state.rated),
    )


def render_update(state: TableState, viewer: Viewer) -> TableMarkup:
    """After a broadcast. Spectators whom the table knows nothing about share one render."""
    is_known = viewer.seat or (viewer.user_id and viewer.user_id in _known_ids(state))
    if is_known or state.status == Status.WAITING:  # which has a form with the viewer's name
        return render_table(state, viewer)
    return _for_spectators(state, viewer.has_account, viewer.may_watch)


def _known_ids(state: TableState) -> tuple[int | None, ...]:
    return (*state.unwelcome_ids, *state.blocked_ids, *(s.claimant_id for s in state.seats))


@cache_per_language(16)
def _for_spectators(state: TableState, has_account: bool, may_watch: bool) -> TableMarkup:
    return render_table(state, Viewer(None, None, "", has_account, may_watch, ""))


def _visible_view(state: TableState, viewer: Viewer) -> SeatView:
    view = state.view(viewer.seat)
    if viewer.may_watch:
        return view
    return rummy.seat_view(rummy.new_game(view.rules, view.seats), None)


def _without_empty_seats(state: TableState, players: Players) -> Players:
    return tuple(players[seat.number - 1] for seat in state.seats if not seat.is_empty)


def _attributes(state: TableState, view: SeatView, round_number: int) -> SafeString:
    """The `data-` attributes of `#table`, which scripts read. No value is a user's text."""
    playing = state.status == Status.PLAYING
    data = {
        "version": state.version,
        "revision": state.revision,
        "status": state.status,
        "seat": view.seat or "",
        "turn": view.turn if playing else "",
        "step": view.step if playing else "",
        "round": round_number,
        "moves": len(view.history),
        "mover": view.history[-1].seat if view.history else "",
        "now": round(time.time() * 1000),
    }
    if view.hand and all(event.seat != view.seat for event in view.history):
        data["untouched"] = "yes"  # the hand is still as it was dealt
    return SafeString(" ".join(f'data-{name}="{value}"' for name, value in data.items()))


def _round_slots(
    state: TableState, view: SeatView, players: Players, selection: Selection, is_page: bool
) -> dict[str, object]:
    may_move = view.on_turn and not why_not_play(state, view)
    takeable = rummy.takeable(view) if may_move and not state.calls_until else []
    options = get_options(state, view, players, selection, takeable)
    selection = selection if is_page else NO_SELECTION
    controls = get_controls(state, view, players, selection, takeable)
    is_drawing = may_move and view.step is rummy.Step.DRAW
    slots: dict[str, object] = {
        "seats": regions.other_seats(view, state.seats, players, state.code),
        "melds": regions.melds(view.melds, players, controls.lit_melds),
        "stock": regions.stock(
            view.stock_size, lit=is_drawing and not (state.calls_until or selection.depth)
        ),
        "takeable": " ".join(map(str, takeable)),
        "pile": regions.pile(view.pile, tuple(takeable), selection.depth),
        "turn": whose_turn(view, players),
        "prompt": controls.prompt,
        "buttons": regions.buttons(controls.buttons, state.code),
        "options": _as_json(options),
    }
    if view.seat:
        owed = view.owed if view.on_turn else frozenset()
        slots |= {
            **_action_urls(state.code),
            "hand": regions.hand(view.hand, view.fresh, owed, selection.cards),
            "total": score(view.totals[view.seat - 1]),
            "laid": signed(regions.points_laid(view)[view.seat - 1]),
        }
    return slots


@lru_cache(maxsize=512)
def _action_urls(code: str) -> dict[str, SafeString]:
    names = ("look", "hint")
    return {f"{name}_url": escape(reverse(f"table-{name}", args=[code])) for name in names}


def _screen_context(
    state: TableState, viewer: Viewer, view: SeatView, players: Players
) -> dict[str, Any]:
    """For the screens before, between and after the rounds."""
    context: dict[str, Any] = {
        "code": state.code,
        "viewer": viewer,
        "commitment": state.commitment,
    }
    if not viewer.may_watch:
        return context | {"screen": "closed", "running": state.status != Status.FINISHED}
    if state.status == Status.WAITING:
        return context | {"screen": "waiting", **waiting_context(state, viewer, view, players)}
    return context | ending_context(state, view, players)


def _as_json(value: dict[str, Any]) -> SafeString:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")) if value else "{}"
    return SafeString(html.escape(text, quote=False))
