"""What a player can do at a table. A POST and a socket message both call `perform`."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from django.utils.translation import gettext as _

from accounts.models import User
from games import rummy
from games.board.selection import (
    Selection,
    interpret,
    look,
    read_selection,
    selection_for_hint,
)
from games.bots.sight import points_gained
from games.chat import actions as chat_actions
from games.coach import Hint
from games.common.errors import ActionError, StaleVersionError
from games.common.forms import FormData, get_field, parse_int
from games.rummy.legal import calls
from games.social import actions as social_actions
from games.tables import devices, moves, offers
from games.tables.access import find_seat, may_chat, require_seat
from games.tables.action_request import ActionRequest
from games.tables.state import TableState
from games.workers import pools

from . import seat_actions

LOOK = "look"
CHAT_ACTIONS = {"say", "relate", "report"}

# A question to ask, a hint that is being worked out, a message to show, or nothing.
ActionResult = Selection | Future[Hint] | str | None


def perform(name: str, state: TableState, player: User | None, data: FormData) -> ActionResult:
    """Run one action, or raise one of USER_ERRORS with nothing changed."""
    if name == LOOK:
        hand = state.hand_of(find_seat(state, player))  # a spectator may look, too
        return look(state.game.view(hand), data)
    _check_not_late(data)
    if name in CHAT_ACTIONS and player and may_chat(state, player):
        return ACTIONS[name](ActionRequest(state, player, find_seat(state, player) or 0, data))
    player, seat = require_seat(state, player)
    return ACTIONS[name](ActionRequest(state, player, seat, data))


def _check_not_late(data: FormData) -> None:
    """A network may deliver a message long after the page has told its player that it failed."""
    until = get_field(data, "until")
    if until.isascii() and until.isdigit() and float(until) < time.time() * 1000:
        raise ActionError(_("That took too long to reach us, so nothing was done. Try again."))


def move(request: ActionRequest) -> ActionResult:
    version = _version(request)
    if version != request.state.game.version:
        raise StaleVersionError
    meant = interpret(request.state.game.view(request.hand), request.data)
    if isinstance(meant, Selection):
        return meant
    moves.make_move(request.table_id, request.hand, meant, version)
    return None


def undo(request: ActionRequest) -> ActionResult:
    """The first one in a game that counts for the rating against the computers is asked about."""
    state = request.state
    if state.seats[request.seat - 1].plays_for_rating and not request.get("sure"):
        offers.require(moves.why_not_undo(state.game.view(request.seat)))
        return Selection(asking="undo")
    moves.undo(request.table_id, request.hand, _version(request))
    return None


def uncover(request: ActionRequest) -> None:
    is_uncovered = not request.get("hide")
    devices.set_uncovered(request.table_id, request.seat, _version(request), is_uncovered)


def call(request: ActionRequest) -> None:
    """Call Rummy for one of the seats on a shared device, which shows no hand."""
    seat = request.get_int("seat")
    possible = (
        calls(request.state.game.view(seat))
        if seat in request.state.device_of(request.seat)
        else []
    )
    if not possible:
        raise rummy.IllegalMove(rummy.Reason.NOTHING_TO_CALL)
    best = max(possible, key=partial(points_gained, request.state.game.view(seat)))
    moves.make_move(request.table_id, seat, best, _version(request))


def hint(request: ActionRequest) -> ActionResult:
    state, view = request.state, request.state.game.view(request.seat)
    if not state.kind.offers_hints:
        raise ActionError(_("There are no hints at this table."))
    if not state.against_computers:
        raise ActionError(_("Hints are only for games against the computer."))
    offers.require(offers.why_not_play(state, state.seats[request.seat - 1]))
    if not view.on_turn:
        raise rummy.IllegalMove(rummy.Reason.NOT_YOUR_TURN)
    is_first = not state.seats[request.seat - 1].took_hints
    if is_first and not request.get("sure"):
        return Selection(read_selection(request.data, view).cards, asking="hint")
    pending = pools.request_hint(view)
    if not pending.done():
        return pending  # the page asks again, and only the answer that shows the hint counts
    if pending.cancelled() or pending.exception():
        pools.request_hint.cache_clear()
        raise HintUnavailableError
    if is_first:
        moves.mark_hinted(request.table_id, request.seat)
    return selection_for_hint(view, pending.result())


class HintUnavailableError(ActionError):
    def __init__(self) -> None:
        super().__init__(_("The expert is busy. Ask again in a moment."))


def ready(request: ActionRequest) -> None:
    version = parse_int(request.get("version"))
    moves.mark_ready(request.table_id, request.seat, request.get("randomness"), version)


def contribute(request: ActionRequest) -> None:
    commitment, randomness = request.get("commitment"), request.get("randomness")
    moves.submit_randomness(request.table_id, request.seat, commitment, randomness)


def _version(request: ActionRequest) -> int:
    version = parse_int(request.get("version"))
    if version is None:
        raise ActionError(_("That move was incomplete. Try again."))
    return version


# Each key is the `action` of a socket message, and the route /t/CODE/KEY/, named "table-KEY".
ACTIONS: dict[str, Callable[[ActionRequest], ActionResult]] = {
    "move": move,
    "undo": undo,
    "uncover": uncover,
    "call": call,
    "hint": hint,
    "ready": ready,
    "contribute": contribute,
    "start": seat_actions.start,
    "computer": seat_actions.computer,
    "game": seat_actions.game,
    "companion": seat_actions.companion,
    "remove": seat_actions.remove,
    "partner": seat_actions.partner,
    "team-up": seat_actions.team_up,
    "renew": seat_actions.renew,
    "invite": seat_actions.invite,
    "terms": seat_actions.acknowledge_terms,
    "back": seat_actions.back,
    "hand-over": seat_actions.hand_over,
    "approve": seat_actions.approve,
    "refuse": seat_actions.refuse,
    "agree": seat_actions.agree,
    "play-on": seat_actions.play_on,
    "say": chat_actions.say,
    "relate": social_actions.relate,
    "report": social_actions.report,
}
