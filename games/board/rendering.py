"""Renders a table for one viewer. The page, the socket and a poll all show this."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games import rummy
from games.common.markup import render_compact
from games.models import Outcome, Status
from games.rummy import SeatView
from games.tables import offers
from games.tables.access import Viewer
from games.tables.state import SeatState, TableState

from . import menu
from .controls import Offer, get_controls, whose_turn
from .cover import Cover, cover_for
from .jinja import render_jinja, render_part
from .layout import Board
from .options import get_options
from .players import Players, get_players
from .selection import NO_SELECTION, Selection
from .status_bar import render_status_bar
from .summary import result_context, summary_context
from .turns import split_turns
from .waiting_room import waiting_context

UNCHANGED = SafeString("")


class TableMarkup(NamedTuple):
    """Elements that each replace the one with the same id on the page."""

    table: SafeString
    log: SafeString
    seat_menu: SafeString = UNCHANGED
    title: SafeString = UNCHANGED
    scores: SafeString = UNCHANGED
    rules: SafeString = UNCHANGED


class Frame(NamedTuple):
    """What `#table` holds around a round or a screen."""

    version: int
    revision: int
    status: str = Status.PLAYING
    status_bar: str = ""
    seconds_left: int | None = None  # on the clock
    carried: Sequence[tuple[str, str]] = ()  # fields that go with every action
    cover: Cover | None = None  # on a shared device
    commitment: str = ""  # to the next deal, in a slow game, whose summary a player may never see


def render_table(
    state: TableState,
    viewer: Viewer,
    selection: Selection = NO_SELECTION,
    *,
    is_page: bool = False,
    after_move: bool = False,
) -> TableMarkup:
    """Render the table, and the parts of the page beside it.

    `after_move` is for a page that lacks only the last move, and so keeps most of those parts.
    """
    view = _visible_view(state, viewer)
    # On a shared device nobody is "you", but for the one whose hand is shown.
    device = state.device_of(viewer.seat)
    players = get_players(state.seats, None if device else viewer.seat, view.rules)
    frame = Frame(
        state.game.version,
        state.revision,
        state.status,
        render_status_bar(state, viewer, players),
        max(0, round(state.game.deadline - time.time())) if state.game.deadline else None,
    )
    if viewer.may_watch and state.status == Status.PLAYING:
        offer, named = _offer(state, view), players
        if state.is_slow:
            frame = frame._replace(commitment=state.game.commitment)
        if device:
            frame = frame._replace(cover=cover_for(state, device, view))
            named = get_players(state.seats, view.seat, view.rules)
        table = render_round(frame, offer, view, state.seats, named, selection, is_page=is_page)
    else:
        screen = _render_screen(state, viewer, view, players, frame)
        table = _render_frame(frame, view, players, screen=screen)
    # Under `gamble` the earlier turns change too, as their discards are covered.
    log = render_log(view, players, only_last_turn=after_move and not view.rules.gamble)
    if after_move:
        return TableMarkup(table, log)
    return TableMarkup(
        table,
        log,
        menu.render_seat_menu(state, viewer.seat),
        menu.render_title(state, view),
        menu.render_scores(state, viewer, view, players),
        menu.render_rules(state, view.rules),
    )


def render_update(state: TableState, viewer: Viewer, after_move: bool = False) -> TableMarkup:
    """Render a broadcast. Spectators whom the table knows nothing about share one render."""
    kept_out = *state.admission.unwelcome_ids, *state.admission.blocked_ids
    known_ids = (*kept_out, *(seat.claimant_id for seat in state.seats))
    is_known = viewer.seat or (viewer.user_id and viewer.user_id in known_ids)
    # A waiting table has a form with the viewer's name, and a latecomer has offers of their own.
    if is_known or state.status == Status.WAITING or state.kind.admits_latecomers:
        return render_table(state, viewer, after_move=after_move)
    anyone = Viewer(None, None, "", viewer.has_account, viewer.may_watch, "")
    return _render_for_spectators(state, anyone, after_move, get_language())


@lru_cache(maxsize=16)
def _render_for_spectators(
    state: TableState, viewer: Viewer, after_move: bool, language: str
) -> TableMarkup:
    return render_table(state, viewer, after_move=after_move)


def render_round(
    frame: Frame,
    offer: Offer,
    view: SeatView,
    seats: tuple[SeatState, ...],
    players: Players,
    selection: Selection,
    *,
    is_page: bool,
) -> SafeString:
    """Render `#table` with a round that is being played.

    A whole page shows `selection`. An update leaves that to the script, through its options.
    """
    may_take = view.on_turn and not (offer.why_not_play or offer.waits_for_calls)
    takeable = rummy.takeable(view) if may_take else []
    options = get_options(offer, view, players, selection, takeable)
    selection = selection if is_page else NO_SELECTION
    controls = get_controls(offer, view, players, selection, takeable)
    if frame.cover and not (view.seat or selection.has_panel):
        controls = frame.cover.controls(view, players)
    board = Board(
        view,
        seats,
        players,
        selection,
        lit_melds=controls.lit_melds,
        is_stock_lit=may_take and view.step is rummy.Step.DRAW and not selection.depth,
        takeable=takeable,
        owed=view.owed if view.on_turn else frozenset(),
        turns=split_turns(view.history),
        look_url=offer.url_of("look"),
    )
    return _render_frame(
        frame,
        view,
        players,
        board=board,
        offer=offer,
        controls=controls,
        whose_turn=whose_turn(view, players),
        options=options,
    )


def render_log(view: SeatView, players: Players, *, only_last_turn: bool = False) -> SafeString:
    turns = split_turns(view.history)
    start = max(len(turns) - 1, 0) if only_last_turn else 0
    return render_part("log", turns, players, start)


def _render_frame(frame: Frame, view: SeatView, players: Players, **inside: Any) -> SafeString:
    return render_jinja(
        "board/table.jinja",
        frame=frame,
        view=view,
        now=round(time.time() * 1000),
        is_as_dealt=view.hand and all(event.seat != view.seat for event in view.history),
        players=players,
        **inside,
    )


def _offer(state: TableState, view: SeatView) -> Offer:
    own = state.seat(view.seat or 0)
    return Offer(
        url=reverse("table", args=[state.code]),
        why_not_play=offers.why_not_play(state, own) if own else "",
        waits_for_calls=bool(state.game.calls_until),
        hints=state.allows_hints,
        undo=state.kind.offers_undo,
        advice=state.kind.advice(view) if own else None,
    )


def _visible_view(state: TableState, viewer: Viewer) -> SeatView:
    view = state.game.view(state.hand_of(viewer.seat))
    if viewer.may_watch:
        return view
    return rummy.seat_view(rummy.new_game(view.rules, view.seats), None)


def _render_screen(
    state: TableState, viewer: Viewer, view: SeatView, players: Players, frame: Frame
) -> SafeString:
    """Render what the table shows before, between or after the rounds."""
    context: dict[str, Any] = {
        "kind": state.kind,
        "code": state.code,
        "viewer": viewer,
        "commitment": state.game.commitment,
        "deals": state.game.deals,
        "seconds_left": frame.seconds_left,
        "back": state.kind.back_link(state.code),
    }
    if not viewer.may_watch:
        template = state.kind.closed_template
        context["running"] = state.status != Status.FINISHED
    elif state.status == Status.WAITING:
        template = state.kind.waiting_template
        context |= waiting_context(state, viewer, view, players)
    elif state.ending.outcome in ("", Outcome.PLAYED_OUT, Outcome.LAST_ROUND):
        template = state.kind.summary_template
        context |= summary_context(state, view, players)
    else:
        template = state.kind.closed_template
        context |= result_context(state, view, players)
    return render_compact(template, context)
