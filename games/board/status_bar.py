"""The strip above the table for what is not a move: pauses, absences, proposals and claims."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Status
from games.tables.access import Viewer
from games.tables.state import SeatState, TableState
from games.tables.votes import PAUSE

from .controls import Button
from .players import Players


class StatusItem(NamedTuple):
    sentence: str
    buttons: tuple[Button, ...] = ()


def status_items(state: TableState, viewer: Viewer, players: Players) -> tuple[StatusItem, ...]:
    if state.status == Status.FINISHED:
        return ()
    if viewer.seat:
        items = [*_for_player(state, players, state.seats[viewer.seat - 1])]
    else:
        items = [*_for_visitor(state, players, viewer.user_id)]
    if not state.gives_awards:
        items.append(StatusItem(_("A seat has been claimed, so this game gives no points.")))
    return tuple(items)


def _for_player(state: TableState, players: Players, own: SeatState) -> Iterator[StatusItem]:
    if own.stand_in:
        yield StatusItem(
            _("A computer is playing for you."), (_button("back", _("Take back my seat")),)
        )
    if state.proposal:
        yield _proposal(state, players, own)
    elif state.paused:
        yield StatusItem(_("The game is paused."), (_button("play-on", _("Play on")),))
    for seat in state.seats:
        name = {"name": players[seat.number - 1].name}
        if seat.claimant_id:
            refuse = _button("refuse", _("No"), seat.number)
            approve = () if seat == own else (_button("approve", _("Let them in"), seat.number),)
            yield StatusItem(_("Someone says that they are %(name)s.") % name, (*approve, refuse))
        elif seat != own and not state.deadline and _is_holding_up(state, seat):
            button = _button("hand-over", _("Let the computer play"), seat.number)
            yield StatusItem(_("%(name)s is away.") % name, (button,))


def _for_visitor(state: TableState, players: Players, user_id: int | None) -> Iterator[StatusItem]:
    if user_id and any(seat.claimant_id == user_id for seat in state.seats):
        yield StatusItem(_("Waiting for a player to let you in."))
    elif not (state.against_computers or any(seat.is_empty for seat in state.seats)):
        claims = tuple(
            _button("claim", _("I am %(name)s") % {"name": players[c.number - 1].name}, c.number)
            for c in state.seats
            if c.user_id and c.is_guest and not c.connected
        )
        if claims:
            yield StatusItem(_("Have you lost your seat?"), claims)
    if state.paused:
        yield StatusItem(_("The game is paused."))


def _proposal(state: TableState, players: Players, own: SeatState) -> StatusItem:
    if own.agrees:
        return StatusItem(_("Waiting for the others to agree."), (_button("play-on", _("Cancel")),))
    names = ", ".join(players[seat.number - 1].name for seat in state.seats if seat.agrees)
    if state.proposal == PAUSE:
        sentence = _("%(name)s would like to pause.")
    else:
        sentence = _("%(name)s would like to end with no result.")
    agree = Button("agree", _("Agree"), "proposal", state.proposal, action="agree")
    return StatusItem(sentence % {"name": names}, (agree, _button("play-on", _("No"))))


def _is_holding_up(state: TableState, seat: SeatState) -> bool:
    """Whether an absent person keeps the others from playing on, or from finishing a vote."""
    if seat.connected or seat.stand_in or not seat.user_id or state.paused:
        return False
    return seat.is_awaited or bool(state.proposal and not seat.agrees)


def _button(action: str, label: str, seat: int = 0) -> Button:
    return Button(f"{action}{seat or ''}", label, "seat" if seat else "", str(seat), action=action)
