"""The table's page, and its forms as plain POSTs."""

from concurrent.futures import Future
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.players import players_of
from games.board.rendering import frame
from games.board.selection import Selection, default_selection, read_selection, selection_for_hint
from games.board.sentences import command, describe_reason
from games.bots import Advice
from games.chat.rendering import render_chat
from games.common import rule_labels
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.models import Status
from games.models.chat import PHRASES
from games.social.friends import known_players
from games.tables import presence
from games.tables.access import find_table, viewer_of
from games.tables.action_request import ActionRequest
from games.tables.state import build_state
from games.workers import pools

from .actions import ACTIONS, look, no_hint


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if table.code != code:
        return redirect(table)
    table = presence.mark_seen(table, player.pk if player else None)
    state = build_state(table)
    viewer = viewer_of(state, player, request.build_absolute_uri(state.url))
    view = state.view(state.seat_of(viewer.user_id))
    selection = read_selection(request.GET, view) if request.GET else default_selection(view)
    chair = state.seats[view.seat - 1] if view.seat else None
    waits_for_others = {
        Status.WAITING.value: chair and chair.user_id != state.host_id,
        Status.PLAYING.value: not view.on_turn or state.calls_until,
        Status.BETWEEN_ROUNDS.value: not chair or chair.ready,
    }.get(state.status)
    context: dict[str, Any] = {
        "frame": frame(state, viewer, selection, page=True),
        "url": state.url,
        "host": next((c.name for c in state.seats if c.user_id == state.host_id), ""),
        "preset": rule_labels.PRESETS[view.rules.preset],
        "rules": rule_labels.rules_in_force(view.rules),
        "refreshes": waits_for_others,
    }
    if player and (seat := table.seat_of(player.pk)):
        context |= {"private_link": f"{viewer.link}seat/{seat.key}/", "rated": table.rated}
        if state.has_chat:
            context |= {"chat": render_chat(state, player), "phrases": PHRASES}
        if state.status == Status.WAITING:
            context |= {"invites": True, "acquaintances": known_players(player)}
    return render(request, "play/page.html", context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    table, player = find_table(request, code)
    tap = ActionRequest(build_state(table), player, request.POST)
    try:
        outcome = ACTIONS[action](tap)
        if isinstance(outcome, Future):
            outcome = _hinted(request, tap, outcome)
    except USER_ERRORS as refusal:
        messages.error(request, error_message(refusal))
        outcome = Selection(look(tap).cards)
    if isinstance(outcome, str):
        messages.success(request, outcome)
    query = outcome.query() if isinstance(outcome, Selection) else ""
    return redirect(f"{tap.state.url}?{query}" if query else tap.state.url)


def _hinted(request: HttpRequest, tap: ActionRequest, thought: Future[Advice]) -> Selection:
    try:
        advice = thought.result(pools.HINT_TIMEOUT)
    except Exception:
        raise no_hint() from None
    view = tap.state.view(tap.seat)
    reason = describe_reason(advice, players_of(tap.state.seats))
    messages.info(request, format_html("{}. {}", command(view, advice.move), reason))
    return selection_for_hint(view, advice)
