"""The table's page, and its actions as plain POSTs."""

from concurrent.futures import Future
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.players import get_players
from games.board.rendering import render_table
from games.board.selection import Selection, default_selection, read_selection, selection_for_hint
from games.board.sentences import describe_reason, move_label
from games.bots import Advice
from games.chat.rendering import render_chat
from games.common import rule_labels
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.models import Status, Table
from games.models.chat import PHRASES
from games.rummy import SeatView
from games.social.friends import known_players
from games.tables import presence
from games.tables.access import Viewer, find_seat, find_table, get_viewer
from games.tables.state import TableState, build_state
from games.workers import pools

from .actions import HintUnavailableError, perform


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if table.code != code:
        return redirect(table)
    table = presence.mark_seen(table, player.pk if player else None)
    state = build_state(table)
    viewer = get_viewer(state, player, f"{request.scheme}://{request.get_host()}")
    view = state.view(viewer.seat)
    selection = read_selection(request.GET, view) if request.GET else default_selection(view)
    context: dict[str, Any] = {
        "table": table,
        "markup": render_table(state, viewer, selection, is_page=True),
        "host": table.seat_of(table.host_id),
        "preset": rule_labels.PRESETS[view.rules.preset],
        "rules": rule_labels.rules_in_force(view.rules),
        "refreshes": _waits_for_others(state, viewer),
    }
    if player and viewer.seat:
        context["seat"] = table.seating[viewer.seat - 1]
        if state.has_chat:
            context |= {"chat": render_chat(state, player), "phrases": PHRASES}
        if state.status == Status.WAITING:
            context |= {"invites": True, "known_players": known_players(player)}
    return render(request, "play/page.html", context)


def _waits_for_others(state: TableState, viewer: Viewer) -> bool:
    """Whether a page without JavaScript should reload itself."""
    own = state.seat_of(viewer.user_id)
    if state.status == Status.WAITING:
        return own is not None and own.user_id != state.host_id
    if state.status == Status.FINISHED:
        return False
    return not (own and own.must_act) or bool(state.calls_until)


@require_POST
def look(request: HttpRequest, code: str) -> HttpResponse:
    """Shows a selection. It changes nothing, so a spectator may do it too."""
    table, player = find_table(request, code)
    view = build_state(table).view(find_seat(table, player))
    return _redirect_to(table, read_selection(request.POST, view))


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    table, player = find_table(request, code)
    state = build_state(table)
    view = state.view(find_seat(state, player))
    try:
        result = perform(action, state, player, request.POST)
        if isinstance(result, Future):
            result = _show_hint(request, state, view, result)
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
        result = Selection(read_selection(request.POST, view).cards)
    if isinstance(result, str):
        messages.success(request, result)
    return _redirect_to(table, result if isinstance(result, Selection) else Selection())


def _show_hint(
    request: HttpRequest, state: TableState, view: SeatView, pending: Future[Advice]
) -> Selection:
    try:
        advice = pending.result(pools.HINT_TIMEOUT)
    except Exception:
        raise HintUnavailableError from None
    reason = describe_reason(advice, get_players(state.seats))
    messages.info(request, format_html("{}. {}", move_label(view, advice.move), reason))
    return selection_for_hint(view, advice)


def _redirect_to(table: Table, selection: Selection) -> HttpResponse:
    return redirect(reverse("table", args=[table.code], query=selection.query()))
