"""Who may see and do what at a table."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.guests import get_player
from accounts.models import User
from games.common.errors import ActionError
from games.models import OldCode, Status, Table

from .kinds import kind_of
from .state import TableState


class Viewer(NamedTuple):
    """Whom a table is drawn for."""

    user_id: int | None
    seat: int | None
    name: str
    has_account: bool
    may_watch: bool
    origin: str  # the scheme and host of the links that they pass on
    refused_name: str = ""  # which they have just typed


class TableOptions(Protocol):
    @property
    def listed(self) -> bool: ...
    @property
    def rated(self) -> bool: ...


class LinkRenewed(Http404):
    pass


def find_table(request: HttpRequest, code: str) -> tuple[Table, User | None]:
    """The table, and who the visitor is there. An old link works only for those seated."""
    if table := Table.objects.filter(code=code).first():
        return table, get_player(request)
    old = OldCode.objects.filter(code=code).first()
    if old is None:
        raise Http404
    player = get_player(request)
    if not find_seat(old.table, player):
        raise LinkRenewed(_("The host has changed this table's link. Ask for the new one."))
    return old.table, player


def get_viewer(state: TableState, player: User | None, origin: str) -> Viewer:
    seat = find_seat(state, player)
    watches = may_watch(state, player)
    if player is None:
        return Viewer(None, None, "", False, watches, origin)
    return Viewer(player.pk, seat, player.name, not player.is_guest, watches, origin)


def may_watch(table: Table | TableState, player: User | None) -> bool:
    """Whether the player may see the table, its record and its replay."""
    if (admitted := _admitted_ids(table)) is not None:
        return bool(player and player.pk in admitted)
    return table.spectators or table.status == Status.WAITING or bool(find_seat(table, player))


def may_chat(state: TableState, player: User | None) -> bool:
    """Whether the player reads and writes in the chat: from a seat, or as a latecomer."""
    is_onlooker = state.kind.admits_latecomers and state.is_running and may_watch(state, player)
    return state.has_chat and bool(is_onlooker or find_seat(state, player))


def find_seat(table: Table | TableState, player: User | None) -> int | None:
    """Return the number of the player's seat. One who is no longer admitted has none."""
    if player is None or (seat := table.seat_of(player.pk)) is None:
        return None
    admitted = _admitted_ids(table)
    return seat.number if admitted is None or player.pk in admitted else None


def _admitted_ids(table: Table | TableState) -> Sequence[int] | None:
    if isinstance(table, TableState):
        return table.admission.admitted_ids
    return kind_of(table).admitted_ids(table)


def require_seat(table: Table | TableState, player: User | None) -> tuple[User, int]:
    """The player and their seat's number. Anyone who has no seat is refused."""
    seat = find_seat(table, player)
    if player is None or seat is None:
        raise ActionError(_("You have no seat at this table."))
    return player, seat


def needs_account(table: TableOptions) -> bool:
    return table.listed or table.rated


def check_account(table: TableOptions, *, is_guest: bool) -> None:
    if is_guest and needs_account(table):
        raise ActionError(_("At a rated table, or one in the lobby, everyone needs an account."))
