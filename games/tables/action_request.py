from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.common.errors import ActionError
from games.common.forms import FormData, get_field, parse_int

from .state import TableState


@dataclass(frozen=True)
class ActionRequest:
    """A form that a player has sent to a table, by POST or over the socket."""

    state: TableState
    player: User
    seat: int  # or 0 for a latecomer in the chat
    data: FormData

    @property
    def table_id(self) -> int:
        return self.state.table_id

    @property
    def hand(self) -> int:
        """The seat whose cards are played: on a shared device, the one that is uncovered."""
        if (seat := self.state.hand_of(self.seat)) is None:
            raise ActionError(_("The cards are hidden. The player on turn must show them first."))
        return seat

    def get(self, name: str) -> str:
        return get_field(self.data, name)

    def get_int(self, name: str) -> int:
        """0 if the field is missing or is no number."""
        return parse_int(self.get(name)) or 0
