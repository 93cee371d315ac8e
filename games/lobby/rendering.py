"""The lobby's open tables, and who is around."""

from typing import NamedTuple

from accounts import relations
from accounts.models import User
from games import rummy
from games.common import rule_labels
from games.models import Clock, Connection
from games.sockets.feeds import LivePage, Parts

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
    is_quick: bool
    user_ids: tuple[int | None, ...]

    @property
    def preset_name(self) -> str:
        return str(rule_labels.PRESETS[self.rules.preset].name)

    @property
    def clock_label(self) -> str:
        return str(Clock(self.clock).label)


class Lobby(LivePage):
    """Holds each table and each name with the ids of those from whom it is hidden."""

    def __init__(self) -> None:
        super().__init__()
        online = User.objects.filter(pk__in=Connection.objects.values("user"))
        shown = online.filter(is_guest=False, unlisted=False, banned=False).order_by("-last_seen")
        names = dict(shown.values_list("pk", "name")[:MAX_NAMES])
        blocks = relations.blocks_of(names)
        self.names = sorted((name, {pk, *blocks[pk]}) for pk, name in names.items())
        self.tables = _open_rows()
        self.online_ids = set(online.values_list("pk", flat=True))  # guests included

    def parts(self, visitor: User | None) -> Parts:
        own = visitor.pk if visitor else None
        rows = tuple(row for row, hidden_from in self.tables if own not in hidden_from)
        names = tuple(name for name, hidden_from in self.names if own not in hidden_from)
        others = len(self.online_ids) - (own in self.online_ids)
        waiting = sum(row.is_quick and own not in row.user_ids for row in rows)
        return {
            "quick": self.render("lobby/quick_waiting.html", waiting=waiting),
            "lobby": self.render("lobby/open_tables.html", rows=rows),
            "around": self.render("lobby/around.html", names=names, others=others),
        }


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
                table.starts_when_full,
                tuple(seat.user_id for seat in table.people),
            ),
            hidden_from,
        )
        for table, hidden_from in open_tables()
    ]
