"""Renders templates/board/table.html for one viewer. The page and the socket both show this."""

import html
import json
import time
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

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

from . import menu, plates, regions
from .controls import get_controls, whose_turn, why_not_play
from .options import get_options
from .players import Players, get_players
from .selection import NO_SELECTION, Selection
from .sentences import describe_last_move
from .status_bar import status_items
from .summary import ending_context
from .turns import Turn, last_turns, new_cards, split_turns
from .waiting_room import waiting_context

TEMPLATE = "board/table.html"
UNCHANGED = SafeString("")


class TableMarkup(NamedTuple):
    """Elements that each replace the one with the same id on the page."""

    table: SafeString
    log: SafeString
    seat_menu: SafeString
    title: SafeString = UNCHANGED
    scores: SafeString = UNCHANGED
    rules: SafeString = UNCHANGED


@fixed_language
def render_table(
    state: TableState,
    viewer: Viewer,
    selection: Selection = NO_SELECTION,
    *,
    is_page: bool = False,
    after_move: bool = False,
    fields: SafeString = UNCHANGED,
) -> TableMarkup:
    """A whole page shows `selection`. An update leaves that to the script, through its options.

    `after_move` is for a page that has all but the last move, and is sent only what that changes.
    `fields` are hidden inputs that go with every action.
    """
    view, players = _visible_view(state, viewer), get_players(state.seats, viewer.seat)
    round_number = len(view.results) + (state.status == Status.PLAYING)
    items = status_items(state, viewer, players)
    slots: dict[str, object] = {
        "attributes": _attributes(state, view, round_number),
        "version": state.version,
        "fields": fields,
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
            others=view.seats - bool(view.seat),
            has_melds=bool(view.melds),
            offers_hints=state.allows_hints,
            on_turn=state.allows_hints and view.on_turn,
        )
    else:
        table = render_compact(TEMPLATE, slots | _screen_context(state, viewer, view, players))

    turns = _turns(state) if viewer.may_watch else []
    log = regions.log(turns, players, max(len(turns) - 1, 0) if after_move else 0)
    seat_menu = menu.seat_menu(state, viewer.seat)
    if after_move and turns and state.status == Status.PLAYING:  # within a round
        return TableMarkup(table, log, seat_menu)
    seated = players if state.version else _without_empty_seats(state, players)
    if state.club_id and not viewer.may_watch:  # nobody outside learns who is in a club
        seated = ()
    before = state.first_round - 1
    return TableMarkup(
        table,
        log,
        seat_menu,
        render_partial(
            "board/side.html#title",
            number=round_number + before,
            target=view.rules.target,
            kind=state.kind,
            deals=state.deals,
        ),
        render_partial(
            "board/side.html#scores",
            players=seated,
            results=view.results,
            totals=view.totals[: len(seated)],
            before=before,
        ),
        menu.rules_in_force(view.rules, state.clock, state.rated, state.deals),
    )


def render_update(state: TableState, viewer: Viewer, after_move: bool = False) -> TableMarkup:
    """After a broadcast. Spectators whom the table knows nothing about share one render."""
    is_known = viewer.seat or (viewer.user_id and viewer.user_id in _known_ids(state))
    if is_known or state.status == Status.WAITING:  # which has a form with the viewer's name
        return render_table(state, viewer, after_move=after_move)
    return _for_spectators(state, viewer.has_account, viewer.may_watch, after_move)


def _known_ids(state: TableState) -> tuple[int | None, ...]:
    return (*state.unwelcome_ids, *state.blocked_ids, *(s.claimant_id for s in state.seats))


@cache_per_language(16)
def _for_spectators(
    state: TableState, has_account: bool, may_watch: bool, after_move: bool
) -> TableMarkup:
    viewer = Viewer(None, None, "", has_account, may_watch, "")
    return render_table(state, viewer, after_move=after_move)


@lru_cache(maxsize=16)  # the same for every viewer
def _turns(state: TableState) -> list[Turn]:
    return split_turns(state.view(1).history)


@cache_per_language(16)
def _last_turns(state: TableState) -> dict[int, SafeString]:
    return last_turns(_turns(state))


def _visible_view(state: TableState, viewer: Viewer) -> SeatView:
    view = state.view(viewer.seat)
    if viewer.may_watch:
        return view
    return rummy.seat_view(rummy.new_game(view.rules, view.seats), None)


def _without_empty_seats(state: TableState, players: Players) -> Players:
    return tuple(players[seat.number - 1] for seat in state.seats if not seat.is_empty)


def _attributes(state: TableState, view: SeatView, round_number: int) -> SafeString:
    """The `data-` attributes of `#table`, which scripts read. No value is a user's text."""
    turn, step = (view.turn, view.step) if state.status == Status.PLAYING else ("", "")
    history = view.history
    is_as_dealt = view.hand and view.seat not in map(itemgetter(0), history)
    return SafeString(
        f'data-version="{state.version}" data-revision="{state.revision}" '
        f'data-status="{state.status}" data-seat="{view.seat or ""}" data-turn="{turn}" '
        f'data-step="{step}" data-round="{round_number}" data-moves="{len(history)}" '
        f'data-mover="{history[-1].seat if history else ""}" data-now="{round(time.time() * 1000)}"'
        + (' data-untouched="yes"' if is_as_dealt else "")
    )


def _round_slots(
    state: TableState, view: SeatView, players: Players, selection: Selection, is_page: bool
) -> dict[str, object]:
    may_move = view.on_turn and not why_not_play(state, view)
    takeable = rummy.takeable(view) if may_move and not state.calls_until else []
    options = get_options(state, view, players, selection, takeable)
    selection = selection if is_page else NO_SELECTION
    controls = get_controls(state, view, players, selection, takeable)
    url = regions.table_url(state)
    urls = _action_urls(url)
    is_drawing = may_move and view.step is rummy.Step.DRAW
    slots: dict[str, object] = {
        "seats": plates.other_seats(
            view, state.seats, players, _last_turns(state), urls["look_url"]
        ),
        "melds": regions.melds(view, players, controls.lit_melds, new_cards(view, _turns(state))),
        "stock": regions.stock(
            view.stock_size, lit=is_drawing and not (state.calls_until or selection.depth)
        ),
        "takeable": " ".join(map(str, takeable)),
        "pile": regions.pile(view.pile, tuple(takeable), selection.depth),
        "turn": whose_turn(view, players),
        "prompt": controls.prompt,
        "buttons": regions.buttons(controls.buttons, url),
        "options": _as_json(options),
    }
    if view.seat:
        owed = view.owed if view.on_turn else frozenset()
        slots |= {
            **urls,
            "hand": regions.hand(view.hand, view.fresh, owed, selection.cards),
            "groups": SafeString(regions.melds_in_hand(view.rules, view.hand)),
            "mark": players[view.seat - 1].mark,
            "total": score(view.totals[view.seat - 1]),
            "laid": signed(plates.points_laid(view)[view.seat - 1]),
        }
    return slots


@lru_cache(maxsize=512)
def _action_urls(url: str) -> dict[str, SafeString]:
    return {f"{name}_url": escape(f"{url}{name}/") for name in ("look", "hint")}


def _screen_context(
    state: TableState, viewer: Viewer, view: SeatView, players: Players
) -> dict[str, Any]:
    """For the screens before, between and after the rounds."""
    context: dict[str, Any] = {
        "code": state.code,
        "viewer": viewer,
        "commitment": state.commitment,
        "in_club": bool(state.club_id),
        "deals": state.deals,
    }
    if not viewer.may_watch:
        return context | {"screen": "closed", "running": state.status != Status.FINISHED}
    if state.status == Status.WAITING:
        return context | {"screen": "waiting", **waiting_context(state, viewer, view, players)}
    return context | ending_context(state, view, players)


def _as_json(value: dict[str, Any]) -> SafeString:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")) if value else "{}"
    return SafeString(html.escape(text, quote=False))
