"""One submitted form at a table, whether it came by POST or over the socket."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.common.errors import ActionError
from games.common.forms import FormData, get_field, parse_int
from games.models import Level

from .access import own_seat
from .state import SeatState, TableState


class ActionRequest(NamedTuple):
    state: TableState
    player: User | None
    fields: FormData

    def field(self, name: str) -> str:
        return get_field(self.fields, name)

    def number(self, name: str) -> int:
        return parse_int(self.field(name)) or 0

    @property
    def table_id(self) -> int:
        return self.state.table_id

    @property
    def seat(self) -> int:
        """Asking for it refuses anyone who has none."""
        return own_seat(self.state, self.player)

    @property
    def seated_player(self) -> User:
        own_seat(self.state, self.player)
        assert self.player is not None
        return self.player

    @property
    def other_person(self) -> SeatState:
        return self.person_in(self.field("seat"))

    def person_in(self, seat: str) -> SeatState:
        own = self.seat
        for chair in self.state.seats:
            if chair.user_id and chair.number == parse_int(seat) != own:
                return chair
        raise ActionError(_("No other person has that seat."))

    @property
    def version(self) -> int:
        seen = parse_int(self.field("version"))
        if seen is None:
            raise ActionError(_("The move did not say which position it was made in. Try again."))
        return seen

    @property
    def level(self) -> str:
        level = self.field("level") or Level.MEDIUM
        if level not in Level.values:
            raise ActionError(_("Choose one of the computer's levels."))
        return level
