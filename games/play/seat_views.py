"""Ways into and out of a seat. These set cookies or lead elsewhere, so they are plain POSTs."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO

import segno
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests, names
from accounts.models import User
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import parse_int
from games.models import Status, Table
from games.tables import joining, seats
from games.tables.access import find_table, remember_seat_key
from games.tables.rematch import join_rematch

Action = Callable[[HttpRequest, Table, User | None], Table | str]


def at_table(action: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    """A POST that leads where `action` says, or back to the table with its refusal."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        table, player = find_table(request, code)
        try:
            return redirect(action(request, table, player))
        except ValidationError as invalid:
            messages.error(request, invalid.messages[0])
        except USER_ERRORS as refusal:
            messages.error(request, error_message(refusal))
        return redirect(table)

    return view


def seated(table: Table, player: User | None) -> User:
    if not (player and table.seat_of(player.pk)):
        raise ActionError(_("You have no seat at this table."))
    return player


@at_table
def join(request: HttpRequest, table: Table, player: User | None) -> Table:
    name = player.name if player else ""
    if not (player and table.seat_of(player.pk)):
        if table.status == Status.WAITING and (table.listed or table.rated):
            guests.require_account(request)
        if player is None or player.is_guest:
            name = names.clean_name(request.POST.get("name") or name)
        player = guests.get_or_create_player(request, invited=True)
    with transaction.atomic():
        joining.join(table.pk, player, name, request.POST.get("randomness", ""))
        if name and not player.name:
            guests.rename(player, name)
    return table


@at_table
def leave(request: HttpRequest, table: Table, player: User | None) -> str:
    seats.leave(table.pk, seated(table, player).pk)
    return "home"


@at_table
def rematch(request: HttpRequest, table: Table, player: User | None) -> Table:
    return join_rematch(table.pk, seated(table, player), request.POST.get("randomness", ""))


@at_table
def claim(request: HttpRequest, table: Table, player: User | None) -> Table:
    claimant = guests.get_or_create_player(request, invited=True)
    seats.claim(table.pk, claimant, parse_int(request.POST.get("seat", "")) or 0)
    return table


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def continue_here(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """A seat's private link. It makes this browser the guest; of an account, it gives the seat."""
    tables = Table.objects.filter(code=code) | Table.objects.filter(old_codes__code=code)
    table = tables.first()
    seat = table and next((s for s in table.people if constant_time_compare(s.key, key)), None)
    if not (table and seat and seat.user):
        raise Http404
    visitor = guests.get_player(request)
    if visitor != seat.user:
        if request.method != "POST":
            return render(request, "play/continue.html", {"seat": seat})
        if seat.user.is_guest and visitor is None:
            guests.sign_in_guest(request, seat.user)
        else:
            remember_seat_key(request.session, seat.key)
    return redirect(table)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = request.build_absolute_uri(find_table(request, code)[0].get_absolute_url())
    picture = BytesIO()
    segno.make(link, micro=False).save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
