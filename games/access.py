"""Who may see and do what at a table."""

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User

from .models import Table
from .presenters.frame import Viewer
from .services.refusals import Refused
from .services.scenes import Scene


def find_table(code: str) -> Table:
    table = Table.objects.filter(code=code).first()
    if table is None:
        raise Http404
    return table


def viewer_of(player: User | None, link: str) -> Viewer:
    if player is None:
        return Viewer(None, "", has_account=False, link=link)
    return Viewer(player.pk, player.name, not player.is_guest, link)


def seat_of(scene: Scene, player: User | None) -> int | None:
    return scene.seat_of(player.pk if player else None)


def own_seat(scene: Scene, player: User | None) -> int:
    seat = seat_of(scene, player)
    if seat is None:
        raise Refused(_("You have no seat at this table."))
    return seat
