"""The lobby's list. It is read once for all who watch, and each row is rendered once."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from accounts import relations
from accounts.models import User
from games import rummy
from games.common import rule_labels
from games.common.markup import (
    cache_per_language,
    join_markup,
    render_partial,
    wrap_partial,
)
from games.models import Clock, Connection

from .matchmaking import open_tables

MAX_NAMES = 30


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


class Lobby(NamedTuple):
    """Each table and name comes with the ids of those from whom it is hidden."""

    tables: list[tuple[LobbyRow, set[int]]]
    names: list[tuple[str, set[int]]]
    online_ids: set[int]  # guests included


def load_lobby() -> Lobby:
    online = User.objects.filter(pk__in=Connection.objects.values("user"))
    shown = online.filter(is_guest=False, unlisted=False, banned=False).order_by("-last_seen")
    names = dict(shown.values_list("pk", "name")[:MAX_NAMES])
    blocks = relations.blocks_of(names)
    named = sorted((name, {pk, *blocks[pk]}) for pk, name in names.items())
    return Lobby(_open_rows(), named, set(online.values_list("pk", flat=True)))


def _open_rows() -> list[tuple[LobbyRow, set[int]]]:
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


def render_lobby(lobby: Lobby, visitor: User | None) -> tuple[SafeString, SafeString]:
    """The waiting tables, and who is around."""
    own = visitor.pk if visitor else None
    rows = tuple(row for row, hidden_from in lobby.tables if own not in hidden_from)
    names = tuple(name for name, hidden_from in lobby.names if own not in hidden_from)
    others = len(lobby.online_ids) - (own in lobby.online_ids)
    return _render_rows(rows), _render_people(names, others)


def _render_people(names: tuple[str, ...], others: int) -> SafeString:
    """Each name is rendered once, as every watcher has a list without their own."""
    people = join_markup(render_partial("lobby/around.html#person", name=name) for name in names)
    return wrap_partial("lobby/around.html", {"people": people}, others=others)


@cache_per_language(16)
def _render_rows(rows: tuple[LobbyRow, ...]) -> SafeString:
    markup = join_markup(render_partial("lobby/open_tables.html#row", row=row) for row in rows)
    return wrap_partial("lobby/open_tables.html", {"rows": markup}, is_empty=not rows)
