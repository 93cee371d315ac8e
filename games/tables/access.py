"""Who may see and do what at a table."""

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.guests import player_of
from accounts.models import User

from .models import OldCode, Status, Table
from .presenters.frame import Viewer
from .services.refusals import Refused
from .services.scenes import Scene

_PASSES = "passes"
MOST_PASSES = 20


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
    player = player_of(request)
    if not (player and table.seat_of(player.pk)):
        passes = passes_of(request)
        for seat in table.people:
            if seat.key in passes and seat.user and not seat.user.is_barred:
                return seat.user
    return player


def passes_of(request: HttpRequest) -> list[str]:
    return list(request.session.get(_PASSES, ()))


def grant_pass(session: SessionBase, key: str) -> None:
    session[_PASSES] = [key, *session.get(_PASSES, ())][:MOST_PASSES]


def viewer_of(scene: Scene, player: User | None, link: str) -> Viewer:
    may_watch = scene.spectators or scene.status == Status.WAITING or bool(seat_of(scene, player))
    if player is None:
        return Viewer(None, "", False, link, may_watch)
    return Viewer(player.pk, player.name, not player.is_guest, link, may_watch)


def seat_of(scene: Scene, player: User | None) -> int | None:
    return scene.seat_of(player.pk if player else None)


def own_seat(scene: Scene, player: User | None) -> int:
    seat = seat_of(scene, player)
    if seat is None:
        raise Refused(_("You have no seat at this table."))
    return seat
