"""The strip above the table for what is not a move: pauses, absences, proposals and claims."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Status
from games.rummy import SeatView
from games.services.agreements import PAUSE
from games.services.scenes import Chair, Scene

from .controls import Button
from .players import Players


class Item(NamedTuple):
    sentence: str
    buttons: tuple[Button, ...] = ()


def business(
    scene: Scene, view: SeatView, players: Players, user_id: int | None
) -> tuple[Item, ...]:
    if scene.status == Status.FINISHED:
        return ()
    own = scene.chairs[view.seat - 1] if view.seat else None
    items = (
        [*_for_player(scene, view, players, own)]
        if own
        else [*_for_visitor(scene, players, user_id)]
    )
    if not scene.gives_awards:
        items.append(Item(_("A seat has been claimed, so this game gives no points.")))
    return tuple(items)


def _for_player(scene: Scene, view: SeatView, players: Players, own: Chair) -> Iterator[Item]:
    if own.stand_in:
        yield Item(_("A computer is playing for you."), (_button("back", _("Take back my seat")),))
    if scene.proposal:
        yield _proposal(scene, players, own)
    elif scene.paused:
        yield Item(_("The game is paused."), (_button("play-on", _("Play on")),))
    for chair in scene.chairs:
        name = {"name": players[chair.number - 1].name}
        if chair.claimant_id:
            refuse = _button("refuse", _("No"), chair.number)
            approve = () if chair == own else (_button("approve", _("Let them in"), chair.number),)
            yield Item(_("Someone says that they are %(name)s.") % name, (*approve, refuse))
        elif chair != own and not scene.deadline and _holds_up(scene, view, chair):
            button = _button("hand-over", _("Let the computer play"), chair.number)
            yield Item(_("%(name)s is away.") % name, (button,))


def _for_visitor(scene: Scene, players: Players, user_id: int | None) -> Iterator[Item]:
    if user_id and any(chair.claimant_id == user_id for chair in scene.chairs):
        yield Item(_("Waiting for a player to let you in."))
    elif not (scene.against_computers or any(chair.is_empty for chair in scene.chairs)):
        claims = tuple(
            _button("claim", _("I am %(name)s") % {"name": players[c.number - 1].name}, c.number)
            for c in scene.chairs
            if c.user_id and c.is_guest and not c.connected
        )
        if claims:
            yield Item(_("Have you lost your seat?"), claims)
    if scene.paused:
        yield Item(_("The game is paused."))


def _proposal(scene: Scene, players: Players, own: Chair) -> Item:
    if own.agrees:
        return Item(_("Waiting for the others to agree."), (_button("play-on", _("Cancel")),))
    names = ", ".join(players[chair.number - 1].name for chair in scene.chairs if chair.agrees)
    if scene.proposal == PAUSE:
        sentence = _("%(name)s would like to pause.")
    else:
        sentence = _("%(name)s would like to end with no result.")
    agree = Button("agree", _("Agree"), "proposal", scene.proposal, action="agree")
    return Item(sentence % {"name": names}, (agree, _button("play-on", _("No"))))


def _holds_up(scene: Scene, view: SeatView, chair: Chair) -> bool:
    if chair.connected or chair.stand_in or not chair.user_id or scene.paused:
        return False
    if scene.status == Status.WAITING:
        return False
    awaited = chair.number == view.turn if scene.status == Status.PLAYING else not chair.ready
    return awaited or bool(scene.proposal and not chair.agrees)


def _button(action: str, label: str, seat: int = 0) -> Button:
    return Button(f"{action}{seat or ''}", label, "seat" if seat else "", str(seat), action=action)
