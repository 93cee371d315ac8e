"""What a shared device shows between turns, in the place of a hand."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.common.markup import format_sentence
from games.rummy import SeatView
from games.rummy.legal import calls
from games.tables.state import TableState

from .controls import Button, Controls
from .players import Players
from .turns import Turn, turns_since


class Cover(NamedTuple):
    holder: int  # the seat that the device belongs to
    next_up: int  # the seat on turn if it is on this device, or else 0
    since: tuple[Turn, ...]  # what has happened since that seat's last turn
    callers: tuple[int, ...]  # those on this device who could call Rummy

    def controls(self, view: SeatView, players: Players) -> Controls:
        buttons = tuple(
            Button(
                f"call{seat}",
                _("%(name)s: Rummy!") % {"name": players[seat - 1].name},
                "seat",
                str(seat),
                action="call",
            )
            for seat in self.callers
        )
        if buttons:
            return Controls(_("The discard fits a meld. Who calls it?"), buttons)
        if not self.next_up:
            return Controls(_("The cards stay hidden until one of you is on turn."))
        name = players[self.next_up - 1].name
        return Controls(format_sentence(_("Pass the device to %(name)s."), name=name))


def cover_for(state: TableState, device: list[int], view: SeatView) -> Cover:
    """`device` has the holder's seat first. Everyone round it can see what `view` shows."""
    next_up = view.turn if view.turn in device and not state.game.paused else 0
    since = turns_since(view.history, next_up)
    callers = tuple(seat for seat in device if calls(state.game.view(seat)))
    return Cover(device[0], next_up, since, () if state.game.paused else callers)
