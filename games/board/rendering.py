"""A whole table for one viewer. The page and the socket both show this."""

import time
from typing import NamedTuple

from django.utils.safestring import SafeString

from games import rummy
from games.common import rule_labels
from games.common.markup import around, cache_per_language, fixed_language, joined, part
from games.models import Clock, Kind, Level, Outcome, Status
from games.rummy import SeatView
from games.rummy.cards import write_cards
from games.rummy.scoring import laid_points, winner
from games.tables.access import Viewer
from games.tables.state import TableState

from . import regions
from .controls import controls, whose_turn
from .players import Players, players_of, to_viewer
from .selection import Selection
from .sentences import describe_turn, last_turns
from .status_bar import status_items
from .summary import tallies_of

MIN_LOG_TURNS = 5


class Frame(NamedTuple):
    """Elements that each replace their namesake on the page."""

    table: SafeString
    round: SafeString
    sheet: SafeString
    log: SafeString


@fixed_language()
def frame(
    state: TableState,
    viewer: Viewer,
    selection: Selection,
    *,
    select: bool = False,
    page: bool = False,
) -> Frame:
    """`select` tells the browser to lift the chosen cards; a whole `page` has them lifted."""
    seat = state.seat_of(viewer.user_id)
    view, shared = state.view(seat), _shared(state, viewer.may_watch)
    players = shared.players
    if not viewer.may_watch:
        view = _shut_out(view)
        body: str = part("closed.html", running=state.status != Status.FINISHED)
    elif state.status == Status.WAITING:
        body = _waiting(state, viewer, view, players)
    elif state.status == Status.PLAYING:
        body = _playing(state, view, shared, selection, page)
    elif state.outcome in ("", Outcome.PLAYED_OUT):
        body = _summary(state, viewer, view, players)
    else:
        again = bool(
            seat and state.version and state.kind == Kind.GAME and state.outcome != Outcome.CLOSED
        )
        body = part(
            "closed.html",
            outcome=Outcome(state.outcome).label,
            again=again,
            commitment=state.commitment,
            asked=state.has_rematch,
        )
    if items := status_items(state, view, players, viewer.user_id):
        body = f"{part('status_bar.html', items=items)}{body}"
    table = (
        f'<div id="table" hx-swap-oob="patch" {_attributes(state, view, selection, select)}>'
        f'<input type="hidden" name="version" value="{state.version}">'
        f'{body}<p id="said" hidden>{shared.said}</p></div>'
    )
    return Frame(
        to_viewer(table, players, seat),
        shared.round,
        to_viewer(shared.sheet, players, seat),
        to_viewer(shared.log, players, seat),
    )


class _Shared(NamedTuple):
    players: Players
    said: str
    round: SafeString
    sheet: SafeString
    log: str
    laid: list[int]
    seats: list[SafeString]
    melds: SafeString


@cache_per_language(64)
def _shared(state: TableState, may_watch: bool) -> _Shared:
    """What is the same for every seat, and so is made from a spectator's view."""
    view, players = state.view(None), players_of(state.seats)
    view = view if may_watch else _shut_out(view)
    turns = last_turns(view.history, players, max(MIN_LOG_TURNS, view.seats + 1))
    number = len(view.results) + (state.status == Status.PLAYING)
    seated = tuple(
        p for p, c in zip(players, state.seats, strict=True) if state.version or not c.is_empty
    )
    totals = view.totals[: len(seated)]
    laid = laid_points(view.rules, view.melds, view.seats)
    return _Shared(
        players,
        _last_move(view, players),
        part("side.html#round", number=number, target=view.rules.target, kind=state.kind),
        part("side.html#sheet", players=seated, results=view.results, totals=totals),
        f'<ol id="log" hx-swap-oob="patch">{"".join(f"<li>{turn}</li>" for turn in turns)}</ol>',
        laid,
        regions.seats(view, state.seats, players, laid),
        regions.melds(view.melds, players),
    )


def _shut_out(view: SeatView) -> SeatView:
    return rummy.seat_view(rummy.new_game(view.rules, view.seats), None)


def _last_move(view: SeatView, players: Players) -> str:
    return (
        describe_turn(players[view.history[-1].seat - 1], view.history[-1:]) if view.history else ""
    )


def _clock(state: TableState) -> SafeString:
    if not state.deadline:
        return SafeString("")
    left = max(0, round(state.deadline - time.time()))
    shown = f"{left // 3600} h" if left >= 3600 else f"{left // 60}:{left % 60:02}"
    return SafeString(f'<span id="clock" role="timer" data-left="{left}">{shown}</span>')


def _attributes(state: TableState, view: SeatView, selection: Selection, select: bool) -> str:
    playing = state.status == Status.PLAYING
    data = {
        "version": state.version,
        "revision": state.revision,
        "status": state.status,
        "seat": view.seat or "",
        "turn": view.turn if playing else "",
        "step": view.step if playing else "",
        "round": len(view.results) + playing,
        "moves": len(view.history),
        "mover": view.history[-1].seat if view.history else "",
        "select" if select else "chosen": write_cards(selection.cards),
    }
    if view.hand and all(event.seat != view.seat for event in view.history):
        data["untouched"] = "yes"  # the hand is still as it was dealt
    return " ".join(f'data-{name}="{value}"' for name, value in data.items())


def _playing(
    state: TableState, view: SeatView, shared: _Shared, selection: Selection, page: bool
) -> str:
    players = shared.players
    takeable = [] if state.calls_until or state.paused else rummy.takeable(view)
    shown = controls(state, view, players, selection, takeable)
    may_draw = (
        view.on_turn and view.step is rummy.Step.DRAW and not (state.calls_until or selection.depth)
    )
    own = ""
    if view.seat:
        owed = view.owed if view.on_turn else frozenset()
        own = around(
            "table.html#hand", regions.hand(view.hand, view.fresh, owed, selection.cards * page)
        )
        own += part(
            "table.html#own",
            seat=view.seat,
            total=view.totals[view.seat - 1],
            laid=shared.laid[view.seat - 1],
            hints=state.kind == Kind.GAME and state.against_computers,
        )
    melds = regions.melds(view.melds, players, shown.lit_melds) if shown.lit_melds else shared.melds
    parts = (
        around("table.html#seats", regions.clockwise(shared.seats, view.seat)),
        around("table.html#melds", melds),
        around(
            "table.html#middle",
            regions.pile(view.pile, tuple(takeable), selection.depth),
            stock=view.stock_size,
            takeable=" ".join(map(str, takeable)),
            may_draw=may_draw and view.stock_size > 0,
        ),
        SafeString('<div id="dock">'),
        _clock(state),
        part("table.html#prompt", turn=whose_turn(view, players), prompt=shown.prompt),
        SafeString(own),
        part("table.html#buttons", buttons=shown.buttons),
        SafeString("</div>"),
    )
    return joined(parts)


def _waiting(state: TableState, viewer: Viewer, view: SeatView, players: Players) -> str:
    return part(
        "waiting.html",
        seats=tuple(zip(state.seats, players, strict=True)),
        viewer=viewer,
        seat=view.seat,
        host=next(
            (p for c, p in zip(state.seats, players, strict=True) if c.user_id == state.host_id),
            None,
        ),
        empty=sum(chair.is_empty for chair in state.seats),
        preset=rule_labels.PRESETS[view.rules.preset],
        house_rules=rule_labels.house_rules(view.rules),
        clock=Clock(state.clock).label,
        listed=state.listed,
        rated=state.rated,
        starts_when_full=state.starts_when_full,
        url=state.url,
        levels=tuple(Level.choices),
        commitment=state.commitment,
    )


def _summary(state: TableState, viewer: Viewer, view: SeatView, players: Players) -> str:
    won_by = winner(view.rules.target, view.totals) if state.kind == Kind.GAME else None
    return part(
        "summary.html",
        finished=state.status == Status.FINISHED,
        kind=state.kind,
        number=len(view.results),
        tallies=SafeString(tallies_of(state).replace(f'data-left="{view.seat}"', 'id="hand"')),
        last_move=_last_move(view, players),
        clock=_clock(state),
        asked=state.has_rematch,
        went_out=not all(view.hand_sizes),
        tied=state.status == Status.BETWEEN_ROUNDS and max(view.totals) >= view.rules.target,
        melds=regions.melds(view.melds, players),
        winner=players[won_by - 1] if won_by else None,
        chair=state.seats[view.seat - 1] if view.seat else None,
        awaited=", ".join(
            player.name
            for player, chair in zip(players, state.seats, strict=True)
            if not (chair.level or chair.ready or chair.stand_in)
        ),
        viewer=viewer,
        url=state.url,
        commitment=state.commitment,
    )
