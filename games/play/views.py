"""The table's page, and its forms as plain POSTs."""

from concurrent.futures import Future
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.access import find_table, viewer_of
from games.bots import Advice
from games.models import Status
from games.models.chat import PHRASES
from games.presenters import options
from games.presenters.chat import chat_of
from games.presenters.choice import Choice, choice_for, first_choice, read_choice
from games.presenters.frame import frame
from games.presenters.players import players_of
from games.presenters.sentences import REFUSALS, command, why, why_not
from games.rummy.record import write_record
from games.services import log, presence, thinking
from games.services.scenes import scene_of

from .actions import ACTIONS, look, no_hint
from .community import acquaintances_of
from .taps import Tap


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if table.code != code:
        return redirect(table)
    table = presence.seen(table, player.pk if player else None)
    scene = scene_of(table)
    viewer = viewer_of(scene, player, request.build_absolute_uri(scene.url))
    view = scene.view(scene.seat_of(viewer.user_id))
    choice = read_choice(request.GET, view) if request.GET else first_choice(view)
    chair = scene.chairs[view.seat - 1] if view.seat else None
    waits_for_others = {
        Status.WAITING.value: chair and chair.user_id != scene.host_id,
        Status.PLAYING.value: not view.on_turn or scene.calls_until,
        Status.BETWEEN_ROUNDS.value: not chair or chair.ready,
    }.get(scene.status)
    context: dict[str, Any] = {
        "frame": frame(scene, viewer, choice, page=True),
        "url": scene.url,
        "host": next((c.name for c in scene.chairs if c.user_id == scene.host_id), ""),
        "preset": options.PRESETS[view.rules.preset],
        "rules": options.in_force(view.rules),
        "refreshes": waits_for_others,
    }
    if player and (seat := table.seat_of(player.pk)):
        context |= {"private_link": f"{viewer.link}seat/{seat.key}/", "rated": table.rated}
        if scene.has_company:
            context |= {"chat": chat_of(scene, player), "phrases": PHRASES}
        if scene.status == Status.WAITING:
            context |= {"invites": True, "acquaintances": acquaintances_of(player)}
    return render(request, "table/page.html", context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    table, player = find_table(request, code)
    tap = Tap(scene_of(table), player, request.POST)
    try:
        outcome = ACTIONS[action](tap)
        if isinstance(outcome, Future):
            outcome = _hinted(request, tap, outcome)
    except REFUSALS as refusal:
        messages.error(request, why_not(refusal))
        outcome = Choice(look(tap).cards)
    if isinstance(outcome, str):
        messages.success(request, outcome)
    query = outcome.query() if isinstance(outcome, Choice) else ""
    return redirect(f"{tap.scene.url}?{query}" if query else tap.scene.url)


def _hinted(request: HttpRequest, tap: Tap, thought: Future[Advice]) -> Choice:
    try:
        advice = thought.result(thinking.HINT_PATIENCE)
    except Exception:
        raise no_hint() from None
    view = tap.scene.view(tap.seat)
    reason = why(advice, players_of(tap.scene.chairs))
    messages.info(request, format_html("{}. {}", command(view, advice.move), reason))
    return choice_for(view, advice)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table, _player = find_table(request, code)
    if table.is_sealed:
        return render(request, "replay/nothing.html", {"sealed": True}, status=403)
    text = write_record(log.record_of(table))
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="spelbordet-{code[:6]}.txt"'
    return response
