"""The table's page, and its actions and updates for a browser that has no socket."""

from concurrent.futures import Future, wait
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.links import link_for_others
from accounts.models import Site, User
from accounts.refusals import refuse, take_typed
from games.board.players import get_players
from games.board.recap import render_recap
from games.board.rendering import render_table
from games.board.replies import ReplyKind
from games.board.selection import (
    NO_SELECTION,
    Selection,
    default_selection,
    read_selection,
)
from games.board.sentences import describe_reasons, move_label
from games.chat.rendering import render_chat
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.partials import is_swap
from games.common.rule_labels import PRESETS
from games.models import Status, Table
from games.models.chat import PHRASES
from games.social.friends import known_players
from games.sockets.notifications import render_banner, render_notifications
from games.tables import presence
from games.tables.access import Viewer, find_seat, find_table, get_viewer, may_chat
from games.tables.state import TableState, build_state
from games.workers import pools

from .actions import HintUnavailableError, perform
from .replies import reply_to


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if table.code != code:
        return redirect(table)
    table = presence.note_request(table, player, shows_table=True)
    state = build_state(table)
    if player:
        state.kind.note_visit(table, player)
    typed = take_typed(request)
    refused_name = (
        typed.get("table_join") or typed.get("guest_name") or typed.get("table_companion") or {}
    ).get("name", "")
    viewer = _get_viewer(request, state, player)._replace(refused_name=refused_name)
    view = state.game.view(state.hand_of(viewer.seat))
    selection = read_selection(request.GET, view) if request.GET else default_selection(view)
    context: dict[str, Any] = {
        "table": table,
        "markup": render_table(state, viewer, selection, is_page=True),
        "host": table.seat_of(table.host_id) if state.kind.has_host else None,
        "back": state.kind.back_link(code),
        "undo_url": reverse("table-undo", args=[code]) if state.kind.offers_undo else "",
        "refreshes": _waits_for_others(state, viewer),
    }
    if state.status == Status.WAITING and viewer.seat is None:
        context["preset"] = PRESETS[state.game.rules.preset] if viewer.may_watch else None
        return render(request, "play/invitation.html", context)
    if player and may_chat(state, player):
        context |= {"chat": render_chat(state, player), "phrases": PHRASES}
    if player and viewer.seat:
        context["seat"] = table.seating[viewer.seat - 1]
        if state.is_slow:
            context["recap"] = render_recap(table, state, viewer.seat)
        if state.status == Status.WAITING and state.kind.has_host:
            context |= {"invites": True, "known_players": known_players(player)}
    return render(request, "play/page.html", context)


def _waits_for_others(state: TableState, viewer: Viewer) -> bool:
    """Whether a page without JavaScript should reload itself."""
    own = state.seat_of(viewer.user_id)
    if state.status == Status.WAITING:
        starts_it = own and own.user_id == state.host_id and state.kind.has_host
        return own is not None and bool(
            not starts_it or state.waiting.starts_when_full or state.waiting.unaware
        )
    if state.status == Status.FINISHED:
        return False
    return not (own and own.must_act) or bool(state.game.calls_until) or state.game.paused


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """htmx gets the table, as a socket would. A plain form gets a redirect to the page."""
    table, player = find_table(request, code)
    if table.status == Status.WAITING and not is_swap(request):
        table = presence.note_request(table, player)
    state = build_state(table)
    if not is_swap(request):
        selection = _perform_for_page(request, action, state, player)
        return redirect(reverse("table", args=[table.code], query=selection.query()))
    reply = reply_to(action, state, player, request.POST)
    if reply.kind is ReplyKind.SHOWN:  # it belongs to the position that was asked about
        markup = "".join(render_table(state, _get_viewer(request, state, player), reply.selection))
        return HttpResponse(markup + reply.markup(request.POST.get("id", "")))
    return _update(request, code, player, reply.markup(request.POST.get("id", "")))


@require_safe
@never_cache
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """Send all that a socket would have been sent, or a 204 if the page has it already."""
    if request.GET.get("cursor") == get_cursor(code):
        return HttpResponse(status=204)
    table, player = find_table(request, code)
    if player:
        presence.note_poll(player.pk, table.pk, is_hidden=request.GET.get("hidden") == "true")
    news = render_notifications(player, code) + render_banner(Site.load())
    return _update(request, code, player, news)


@require_safe
@never_cache
def recap(request: HttpRequest, code: str) -> HttpResponse:
    """For a page that comes back from the background."""
    table, player = find_table(request, code)
    return HttpResponse(render_recap(table, build_state(table), find_seat(table, player)))


def get_cursor(code: str) -> str:
    """Return a value that changes when the table does, and with each line of its chat."""
    rows = Table.objects.filter(code=code).values_list("revision").annotate(Max("messages"))
    return next((f"{revision}.{message_id or 0}" for revision, message_id in rows), "gone")


def _update(request: HttpRequest, code: str, player: User | None, more: str) -> HttpResponse:
    cursor = get_cursor(code)  # read first, so that no change falls behind it
    table = Table.objects.filter(code=code).first()
    if table is None:  # its link has been renewed
        return HttpResponseClientRefresh()
    if table.is_running:
        table = presence.note_request(table, player, shows_table=True)
    state = build_state(table)
    viewer = _get_viewer(request, state, player)
    chat = render_chat(state, player) if player and may_chat(state, player) else ""
    markup = "".join([*render_table(state, viewer), chat, more])
    return HttpResponse(markup, headers={"Table-Cursor": cursor})


def _get_viewer(request: HttpRequest, state: TableState, player: User | None) -> Viewer:
    return get_viewer(state, player, link_for_others(request))


def _perform_for_page(
    request: HttpRequest, action: str, state: TableState, player: User | None
) -> Selection:
    """Leaves what there is to say as a message, and returns the selection for the next page."""
    view = state.game.view(state.hand_of(find_seat(state, player)))
    try:
        result = perform(action, state, player, request.POST)
        if isinstance(result, Future):  # a page without scripts cannot ask again, so it waits
            wait([result], pools.HINT_TIMEOUT)
            result = perform(action, state, player, request.POST)
        if isinstance(result, Future):
            raise HintUnavailableError
    except USER_ERRORS as error:
        refuse(request, error_message(error))
        return Selection(read_selection(request.POST, view).cards)
    if isinstance(result, str):
        messages.success(request, result)
    if not isinstance(result, Selection):
        return NO_SELECTION
    if result.hint:
        reason = describe_reasons(result.hint.reasons, get_players(state.seats))
        messages.info(request, format_html("{}. {}", move_label(view, result.hint.move), reason))
    return result
