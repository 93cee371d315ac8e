"""A whole table for one viewer. The page and the socket both show this."""

import time
from typing import NamedTuple

from django.utils.safestring import SafeString

from games import rummy
from games.models import Clock, Kind, Level, Outcome, Status
from games.rummy import SeatView
from games.rummy.cards import write_cards
from games.rummy.scoring import laid_points, winner
from games.services.scenes import Scene

from . import board, options
from .business import business
from .choice import Choice
from .controls import controls, whose_turn
from .markup import around, in_one_language, joined, part, remembered
from .players import Players, players_of, to_viewer
from .sentences import last_turns, told
from .summary import tallies_of

FEWEST_TURNS_TOLD = 5


class Viewer(NamedTuple):
    user_id: int | None
    name: str
    has_account: bool
    link: str  # the table's address, as this viewer reached it
    may_watch: bool


class Frame(NamedTuple):
    """Elements that each replace their namesake on the page."""

    table: SafeString
    round: SafeString
    sheet: SafeString
    log: SafeString


@in_one_language()
def frame(
    scene: Scene, viewer: Viewer, choice: Choice, *, select: bool = False, page: bool = False
) -> Frame:
    """`select` tells the browser to lift the chosen cards; a whole `page` has them lifted."""
    seat = scene.seat_of(viewer.user_id)
    view, shared = scene.view(seat), _shared(scene, viewer.may_watch)
    players = shared.players
    if not viewer.may_watch:
        view = _shut_out(view)
        body: str = part("closed.html", running=scene.status != Status.FINISHED)
    elif scene.status == Status.WAITING:
        body = _waiting(scene, viewer, view, players)
    elif scene.status == Status.PLAYING:
        body = _playing(scene, view, shared, choice, page)
    elif scene.outcome in ("", Outcome.PLAYED_OUT):
        body = _summary(scene, viewer, view, players)
    else:
        again = bool(
            seat and scene.version and scene.kind == Kind.GAME and scene.outcome != Outcome.CLOSED
        )
        body = part(
            "closed.html",
            outcome=Outcome(scene.outcome).label,
            again=again,
            commitment=scene.commitment,
            asked=scene.has_rematch,
        )
    if items := business(scene, view, players, viewer.user_id):
        body = f"{part('business.html', items=items)}{body}"
    table = (
        f'<div id="table" hx-swap-oob="patch" {_state(scene, view, choice, select)}>'
        f'<input type="hidden" name="version" value="{scene.version}">'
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


@remembered(64)
def _shared(scene: Scene, may_watch: bool) -> _Shared:
    """What is the same for every seat, and so is made from a spectator's view."""
    view, players = scene.view(None), players_of(scene.chairs)
    view = view if may_watch else _shut_out(view)
    turns = last_turns(view.history, players, max(FEWEST_TURNS_TOLD, view.seats + 1))
    number = len(view.results) + (scene.status == Status.PLAYING)
    seated = tuple(
        p for p, c in zip(players, scene.chairs, strict=True) if scene.version or not c.is_empty
    )
    totals = view.totals[: len(seated)]
    laid = laid_points(view.rules, view.melds, view.seats)
    return _Shared(
        players,
        _last_move(view, players),
        part("side.html#round", number=number, target=view.rules.target, kind=scene.kind),
        part("side.html#sheet", players=seated, results=view.results, totals=totals),
        f'<ol id="log" hx-swap-oob="patch">{"".join(f"<li>{turn}</li>" for turn in turns)}</ol>',
        laid,
        board.seats(view, scene.chairs, players, laid),
        board.melds(view.melds, players),
    )


def _shut_out(view: SeatView) -> SeatView:
    return rummy.seat_view(rummy.new_game(view.rules, view.seats), None)


def _last_move(view: SeatView, players: Players) -> str:
    return told(players[view.history[-1].seat - 1], view.history[-1:]) if view.history else ""


def _clock(scene: Scene) -> SafeString:
    if not scene.deadline:
        return SafeString("")
    left = max(0, round(scene.deadline - time.time()))
    shown = f"{left // 3600} h" if left >= 3600 else f"{left // 60}:{left % 60:02}"
    return SafeString(f'<span id="clock" role="timer" data-left="{left}">{shown}</span>')


def _state(scene: Scene, view: SeatView, choice: Choice, select: bool) -> str:
    playing = scene.status == Status.PLAYING
    state = {
        "version": scene.version,
        "revision": scene.revision,
        "status": scene.status,
        "seat": view.seat or "",
        "turn": view.turn if playing else "",
        "step": view.step if playing else "",
        "round": len(view.results) + playing,
        "moves": len(view.history),
        "mover": view.history[-1].seat if view.history else "",
        "select" if select else "chosen": write_cards(choice.cards),
    }
    if view.hand and all(event.seat != view.seat for event in view.history):
        state["untouched"] = "yes"  # the hand is still as it was dealt
    return " ".join(f'data-{name}="{value}"' for name, value in state.items())


def _playing(scene: Scene, view: SeatView, shared: _Shared, choice: Choice, page: bool) -> str:
    players = shared.players
    takeable = [] if scene.calls_until or scene.paused else rummy.takeable(view)
    shown = controls(scene, view, players, choice, takeable)
    may_draw = (
        view.on_turn and view.step is rummy.Step.DRAW and not (scene.calls_until or choice.depth)
    )
    own = ""
    if view.seat:
        owed = view.owed if view.on_turn else frozenset()
        own = around(
            "board.html#hand", board.hand(view.hand, view.fresh, owed, choice.cards * page)
        )
        own += part(
            "board.html#own",
            seat=view.seat,
            total=view.totals[view.seat - 1],
            laid=shared.laid[view.seat - 1],
            hints=scene.kind == Kind.GAME and scene.against_computers,
        )
    melds = board.melds(view.melds, players, shown.lit_melds) if shown.lit_melds else shared.melds
    regions = (
        around("board.html#seats", board.clockwise(shared.seats, view.seat)),
        around("board.html#melds", melds),
        around(
            "board.html#middle",
            board.pile(view.pile, tuple(takeable), choice.depth),
            stock=view.stock_size,
            takeable=" ".join(map(str, takeable)),
            may_draw=may_draw and view.stock_size > 0,
        ),
        SafeString('<div id="dock">'),
        _clock(scene),
        part("board.html#prompt", turn=whose_turn(view, players), prompt=shown.prompt),
        SafeString(own),
        part("board.html#buttons", buttons=shown.buttons),
        SafeString("</div>"),
    )
    return joined(regions)


def _waiting(scene: Scene, viewer: Viewer, view: SeatView, players: Players) -> str:
    return part(
        "waiting.html",
        seats=tuple(zip(scene.chairs, players, strict=True)),
        viewer=viewer,
        seat=view.seat,
        host=next(
            (p for c, p in zip(scene.chairs, players, strict=True) if c.user_id == scene.host_id),
            None,
        ),
        empty=sum(chair.is_empty for chair in scene.chairs),
        preset=options.PRESETS[view.rules.preset],
        house_rules=options.house_rules(view.rules),
        clock=Clock(scene.clock).label,
        listed=scene.listed,
        rated=scene.rated,
        starts_when_full=scene.starts_when_full,
        url=scene.url,
        levels=tuple(Level.choices),
        commitment=scene.commitment,
    )


def _summary(scene: Scene, viewer: Viewer, view: SeatView, players: Players) -> str:
    won_by = winner(view.rules.target, view.totals) if scene.kind == Kind.GAME else None
    return part(
        "summary.html",
        finished=scene.status == Status.FINISHED,
        kind=scene.kind,
        number=len(view.results),
        tallies=SafeString(tallies_of(scene).replace(f'data-left="{view.seat}"', 'id="hand"')),
        last_move=_last_move(view, players),
        clock=_clock(scene),
        asked=scene.has_rematch,
        went_out=not all(view.hand_sizes),
        tied=scene.status == Status.BETWEEN_ROUNDS and max(view.totals) >= view.rules.target,
        melds=board.melds(view.melds, players),
        winner=players[won_by - 1] if won_by else None,
        chair=scene.chairs[view.seat - 1] if view.seat else None,
        awaited=", ".join(
            player.name
            for player, chair in zip(players, scene.chairs, strict=True)
            if not (chair.level or chair.ready or chair.stand_in)
        ),
        viewer=viewer,
        url=scene.url,
        commitment=scene.commitment,
    )
