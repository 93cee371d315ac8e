"""Who may see and do what at a table."""

from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.guests import get_player
from accounts.models import User
from games.common.errors import ActionError
from games.models import OldCode, Status, Table

from .state import TableState

_SESSION_KEY = "passes"
MAX_SEAT_KEYS = 20


class Viewer(NamedTuple):
    user_id: int | None
    name: str
    has_account: bool
    link: str  # the table's address, as this viewer reached it
    may_watch: bool


class LinkRenewed(Http404):
    pass


def find_table(request: HttpRequest, code: str) -> tuple[Table, User | None]:
    """The table, and who the visitor is there. An old link works only for those seated."""
    if table := Table.objects.filter(code=code).first():
        return table, player_at(request, table)
    old = OldCode.objects.filter(code=code).first()
    if old is None:
        raise Http404
    player = player_at(request, old.table)
    if not (player and old.table.seat_of(player.pk)):
        raise LinkRenewed(_("The host has renewed this table's link. Ask for the new one."))
    return old.table, player


def player_at(request: HttpRequest, table: Table) -> User | None:
    """The visitor, or the owner of the seat whose private link this browser has opened."""
    player = get_player(request)
    if not (player and table.seat_of(player.pk)):
        keys = seat_keys_of(request)
        for seat in table.people:
            if seat.key in keys and seat.user and not seat.user.is_barred:
                return seat.user
    return player


def seat_keys_of(request: HttpRequest) -> list[str]:
    return list(request.session.get(_SESSION_KEY, ()))


def remember_seat_key(session: SessionBase, key: str) -> None:
    session[_SESSION_KEY] = [key, *session.get(_SESSION_KEY, ())][:MAX_SEAT_KEYS]


def viewer_of(state: TableState, player: User | None, link: str) -> Viewer:
    may_watch = state.spectators or state.status == Status.WAITING or bool(seat_of(state, player))
    if player is None:
        return Viewer(None, "", False, link, may_watch)
    return Viewer(player.pk, player.name, not player.is_guest, link, may_watch)


def seat_of(state: TableState, player: User | None) -> int | None:
    return state.seat_of(player.pk if player else None)


def own_seat(state: TableState, player: User | None) -> int:
    seat = seat_of(state, player)
    if seat is None:
        raise ActionError(_("You have no seat at this table."))
    return seat
