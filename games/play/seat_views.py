"""Taking and leaving a seat. These set cookies or redirect, so they never go over the socket."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO

import segno
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts import guests, moderation, names
from accounts.guests import AccountRequired
from accounts.links import link_for_others
from accounts.models import User
from accounts.redirects import redirect_to_sign_in
from accounts.refusals import refuse
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, parse_level
from games.models import ComputerSetup, Status, Table
from games.tables import joining, latecomers, presence, seats
from games.tables.access import find_seat, find_table, needs_account
from games.tables.kinds import kind_of
from games.tables.rematch import join_rematch

TablePost = Callable[[HttpRequest, Table, User | None], Table | str]


def table_post(handler: TablePost) -> Callable[[HttpRequest, str], HttpResponse]:
    """A POST that redirects where `handler` says, or back to the table with an error message."""

    @require_POST
    @wraps(handler)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        table, player = find_table(request, code)
        try:
            return redirect(handler(request, table, player))
        except AccountRequired:
            return redirect_to_sign_in(request, table.get_absolute_url())
        except ValidationError as invalid:
            refuse(request, invalid.messages[0])
        except USER_ERRORS as error:
            refuse(request, error_message(error))
        return redirect(table)

    return view


@table_post
def join(request: HttpRequest, table: Table, player: User | None) -> Table:
    name = player.name if player else ""
    if player is None or not find_seat(table, player):
        if table.status == Status.WAITING and needs_account(table):
            guests.require_account(request)
        if player is None or player.is_guest:
            name = names.clean_name(request.POST.get("name") or name)
            moderation.check_name(player, name)
        player = guests.get_or_create_player(request, invited=True)
    with transaction.atomic():
        randomness, shown = (request.POST.get(field, "") for field in ("randomness", "terms"))
        joining.join(table.pk, player, name, randomness, shown)
        if name and not player.name:
            guests.rename(player, name)
    presence.note_request(table, player)
    return table


@table_post
def leave(request: HttpRequest, table: Table, player: User | None) -> Table | str:
    table = seats.leave(table.pk, player, expects_waiting="waiting" in request.POST)
    if not (table.version or kind_of(table).has_host) and (
        back := kind_of(table).back_link(table.code)
    ):
        return back.url
    return table if table.rated and table.version else "home"  # whoever resigns is told the result


@table_post
def rematch(request: HttpRequest, table: Table, player: User | None) -> Table:
    level = parse_level(request.POST.get("level", ""), default=0)
    new = join_rematch(table.pk, player, request.POST.get("randomness", ""), level)
    if level and any(seat.level == level for seat in new.seating):
        ComputerSetup.objects.filter(user=player).update(level=level)
    return new


@table_post
def claim(request: HttpRequest, table: Table, player: User | None) -> Table:
    claimant = guests.get_or_create_player(request, invited=True)
    seats.claim(table.pk, claimant, parse_int(request.POST.get("seat", "")) or 0)
    return table


@table_post
def wait(request: HttpRequest, table: Table, player: User | None) -> Table:
    latecomer = guests.get_or_create_player(request, invited=True)
    latecomers.wait_for_next(table.pk, latecomer, is_wanted="withdraw" not in request.POST)
    return table


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = link_for_others(request, find_table(request, code)[0].get_absolute_url())
    picture = BytesIO()
    segno.make(link, micro=False).save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
