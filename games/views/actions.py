"""What a player can do at a table. A POST and a socket message both end up here."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games import rummy
from games.access import own_seat, seat_of
from games.bots import Advice
from games.models import Kind, Level
from games.presenters.choice import Choice, Fields, field, interpret, number, read_choice
from games.services import lobby, play, thinking
from games.services.refusals import Refused, Stale
from games.services.scenes import Scene


class Tap(NamedTuple):
    scene: Scene
    player: User | None
    fields: Fields

    @property
    def seat(self) -> int:
        return own_seat(self.scene, self.player)

    @property
    def seated_player(self) -> User:
        own_seat(self.scene, self.player)
        assert self.player is not None
        return self.player

    @property
    def version(self) -> int:
        seen = number(field(self.fields, "version"))
        if seen is None:
            raise Refused(_("The move did not say which position it was made in. Try again."))
        return seen

    @property
    def level(self) -> str:
        level = field(self.fields, "level") or Level.MEDIUM
        if level not in Level.values:
            raise Refused(_("Choose one of the computer's levels."))
        return level


# A question to show, a hint that is being worked out, or nothing more to say.
Outcome = Choice | Future[Advice] | None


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
    play.play(tap.scene.table_id, seat, meant, tap.version)
    return None


def undo(tap: Tap) -> None:
    play.undo(tap.scene.table_id, tap.seat, tap.version)


def hint(tap: Tap) -> Outcome:
    scene, view = tap.scene, tap.scene.view(tap.seat)
    if scene.kind != Kind.GAME or not scene.against_computers:
        raise Refused(_("Hints are only for games against the computer."))
    if not view.on_turn:
        raise rummy.IllegalMove(rummy.Reason.NOT_YOUR_TURN)
    first = not scene.chairs[tap.seat - 1].took_hints
    if first and not field(tap.fields, "sure"):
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
    play.ready(tap.scene.table_id, tap.seat, field(tap.fields, "randomness"))


def start(tap: Tap) -> None:
    lobby.start(tap.scene.table_id, tap.seated_player, tap.level, field(tap.fields, "randomness"))


def computer(tap: Tap) -> None:
    lobby.add_computer(tap.scene.table_id, tap.seated_player, tap.level)


ACTIONS: dict[str, Callable[[Tap], Outcome]] = {
    action.__name__: action for action in (look, move, undo, hint, ready, start, computer)
}
