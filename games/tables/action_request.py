from dataclasses import dataclass

from accounts.models import User
from games.common.forms import FormData, get_field, parse_int

from .state import TableState


@dataclass(frozen=True)
class ActionRequest:
    """A form that a seated player has sent to a table, by POST or over the socket."""

    state: TableState
    player: User
    seat: int
    data: FormData

    @property
    def table_id(self) -> int:
        return self.state.table_id

    def get(self, name: str) -> str:
        return get_field(self.data, name)

    def get_int(self, name: str) -> int:
        """0 if the field is missing or is no number."""
        return parse_int(self.get(name)) or 0
