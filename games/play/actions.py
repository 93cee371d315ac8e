"""What a player can do at a table. A POST and a socket message both end up here."""

from collections.abc import Callable
from concurrent.futures import Future

from django.utils.translation import gettext as _

from games import rummy
from games.board.selection import Selection, interpret, read_selection
from games.bots import Advice
from games.chat import actions as chat_actions
from games.common.errors import ActionError, StaleVersionError
from games.models import Kind
from games.social import actions as social_actions
from games.tables import moves
from games.tables.access import seat_of
from games.tables.action_request import ActionRequest
from games.workers import pools

from . import seat_actions

# A question to show, a hint that is being worked out, a sentence, or nothing more to say.
ActionResult = Selection | Future[Advice] | str | None


def look(tap: ActionRequest) -> Selection:
    """Changes nothing: says what the selected cards can do."""
    return read_selection(tap.fields, tap.state.view(seat_of(tap.state, tap.player)))


def move(tap: ActionRequest) -> ActionResult:
    seat = tap.seat
    if tap.version != tap.state.version:
        raise StaleVersionError
    meant = interpret(tap.state.view(seat), tap.fields)
    if isinstance(meant, Selection):
        return meant
    moves.make_move(tap.table_id, seat, meant, tap.version)
    return None


def undo(tap: ActionRequest) -> None:
    moves.undo(tap.table_id, tap.seat, tap.version)


def hint(tap: ActionRequest) -> ActionResult:
    state, view = tap.state, tap.state.view(tap.seat)
    if state.kind != Kind.GAME or not state.against_computers:
        raise ActionError(_("Hints are only for games against the computer."))
    if not view.on_turn:
        raise rummy.IllegalMove(rummy.Reason.NOT_YOUR_TURN)
    first = not state.seats[tap.seat - 1].took_hints
    if first and not tap.field("sure"):
        return Selection(look(tap).cards, asking="hint")
    try:
        advice = pools.request_hint(view)
    except pools.QueueFull:
        raise no_hint() from None
    if first:
        moves.mark_hinted(state.table_id, tap.seat)
    return advice


def no_hint() -> ActionError:
    return ActionError(_("The expert is busy. Ask again in a moment."))


def ready(tap: ActionRequest) -> None:
    moves.mark_ready(tap.table_id, tap.seat, tap.field("randomness"))


def contribute(tap: ActionRequest) -> None:
    moves.submit_randomness(
        tap.table_id, tap.seat, tap.field("commitment"), tap.field("randomness")
    )


# Each key is a public route, /t/CODE/KEY/, and the `action` of a socket message.
ACTIONS: dict[str, Callable[[ActionRequest], ActionResult]] = {
    "look": look,
    "move": move,
    "undo": undo,
    "hint": hint,
    "ready": ready,
    "contribute": contribute,
    "start": seat_actions.start,
    "computer": seat_actions.computer,
    "remove": seat_actions.remove,
    "renew": seat_actions.renew,
    "invite": seat_actions.invite,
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
