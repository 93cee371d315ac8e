"""What a player can do at a table. A POST and a socket message both end up here."""

from collections.abc import Callable
from concurrent.futures import Future

from django.utils.translation import gettext as _

from games import rummy
from games.access import seat_of
from games.bots import Advice
from games.models import Kind
from games.presenters.choice import Choice, interpret, read_choice
from games.services import play, thinking
from games.services.refusals import Refused, Stale

from . import company
from .taps import Tap

# A question to show, a hint that is being worked out, a sentence, or nothing more to say.
Outcome = Choice | Future[Advice] | str | None


def look(tap: Tap) -> Choice:
    """Changes nothing: says what the selected cards can do."""
    return read_choice(tap.fields, tap.scene.view(seat_of(tap.scene, tap.player)))


def move(tap: Tap) -> Outcome:
    seat = tap.seat
    if tap.version != tap.scene.version:
        raise Stale
    meant = interpret(tap.scene.view(seat), tap.fields)
    if isinstance(meant, Choice):
        return meant
    play.play(tap.table_id, seat, meant, tap.version)
    return None


def undo(tap: Tap) -> None:
    play.undo(tap.table_id, tap.seat, tap.version)


def hint(tap: Tap) -> Outcome:
    scene, view = tap.scene, tap.scene.view(tap.seat)
    if scene.kind != Kind.GAME or not scene.against_computers:
        raise Refused(_("Hints are only for games against the computer."))
    if not view.on_turn:
        raise rummy.IllegalMove(rummy.Reason.NOT_YOUR_TURN)
    first = not scene.chairs[tap.seat - 1].took_hints
    if first and not tap.field("sure"):
        return Choice(look(tap).cards, asking="hint")
    try:
        advice = thinking.advise(view)
    except thinking.Busy:
        raise no_hint() from None
    if first:
        play.note_hint(scene.table_id, tap.seat)
    return advice


def no_hint() -> Refused:
    return Refused(_("The expert is busy. Ask again in a moment."))


def ready(tap: Tap) -> None:
    play.ready(tap.table_id, tap.seat, tap.field("randomness"))


def contribute(tap: Tap) -> None:
    play.contribute(tap.table_id, tap.seat, tap.field("commitment"), tap.field("randomness"))


ACTIONS: dict[str, Callable[[Tap], Outcome]] = {
    action.__name__.replace("_", "-"): action
    for action in (
        *(look, move, undo, hint, ready, contribute),
        *(company.start, company.computer, company.remove, company.renew, company.invite),
        *(company.back, company.hand_over, company.approve, company.refuse),
        *(company.agree, company.play_on, company.say, company.relate, company.report),
    )
}
