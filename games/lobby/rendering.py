"""The lobby's list. It is read once for all who watch, and each row is rendered once."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from accounts.models import User
from games import rummy
from games.common import rule_labels
from games.common.markup import cache_per_language, join_markup, render_partial, wrap_partial
from games.models import Clock

from .matchmaking import open_tables


class LobbyRow(NamedTuple):
    table_id: int
    code: str
    names: tuple[str, ...]
    rules: rummy.Rules
    clock: int
    rated: bool
    free_seats: int

    @property
    def preset_name(self) -> str:
        return str(rule_labels.PRESETS[self.rules.preset].name)

    @property
    def clock_label(self) -> str:
        return str(Clock(self.clock).label)


Lobby = list[tuple[LobbyRow, set[int]]]  # each with the ids of those from whom it is hidden


def load_lobby() -> Lobby:
    return [
        (
            LobbyRow(
                table.pk,
                table.code,
                tuple(seat.name for seat in table.people),
                rummy.parse_rules(table.rules),
                table.clock,
                table.rated,
                sum(seat.is_empty for seat in table.seating),
            ),
            hidden_from,
        )
        for table, hidden_from in open_tables()
    ]


def render_lobby(lobby: Lobby, visitor: User | None) -> SafeString:
    rows = tuple(row for row, hidden_from in lobby if not (visitor and visitor.pk in hidden_from))
    return _render_rows(rows)


@cache_per_language(16)
def _render_rows(rows: tuple[LobbyRow, ...]) -> SafeString:
    markup = join_markup(render_partial("lobby/open_tables.html#row", row=row) for row in rows)
    return wrap_partial("lobby/open_tables.html", {"rows": markup}, is_empty=not rows)
