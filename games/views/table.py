"""The table's page, and its forms as plain POSTs."""

from concurrent.futures import Future

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import names
from accounts.guests import player_of, player_or_new_guest, rename
from games.access import find_table, viewer_of
from games.bots import Advice
from games.models import Status
from games.presenters import options
from games.presenters.choice import Choice, choice_for, first_choice, read_choice
from games.presenters.frame import frame
from games.presenters.players import players_of
from games.presenters.sentences import REFUSALS, command, why, why_not
from games.rummy.record import write_record
from games.services import lobby, log, thinking
from games.services.scenes import scene_of

from .actions import ACTIONS, Tap, look, no_hint


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    scene, player = scene_of(find_table(code)), player_of(request)
    viewer = viewer_of(player, request.build_absolute_uri(scene.url))
    view = scene.view(scene.seat_of(viewer.user_id))
    choice = read_choice(request.GET, view) if request.GET else first_choice(view)
    chair = scene.chairs[view.seat - 1] if view.seat else None
    waits_for_others = {
        Status.WAITING.value: chair and chair.user_id != scene.host_id,
        Status.PLAYING.value: not view.on_turn or scene.calls_until,
        Status.BETWEEN_ROUNDS.value: not chair or chair.ready,
    }.get(scene.status)
    context = {
        "frame": frame(scene, viewer, choice, page=True),
        "url": scene.url,
        "host": next((c.name for c in scene.chairs if c.user_id == scene.host_id), ""),
        "preset": options.PRESETS[view.rules.preset],
        "rules": options.in_force(view.rules),
        "refreshes": waits_for_others and not request.GET,
    }
    return render(request, "table/page.html", context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    tap = Tap(scene_of(find_table(code)), player_of(request), request.POST)
    try:
        outcome = ACTIONS[action](tap)
        choice = _hinted(request, tap, outcome) if isinstance(outcome, Future) else outcome
    except REFUSALS as refusal:
        messages.error(request, why_not(refusal))
        choice = Choice(look(tap).cards)
    query = choice.query() if choice else ""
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


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, known = find_table(code), player_of(request)
    name = known.name if known else ""
    try:
        if not known or (known.is_guest and not table.seat_of(known.pk)):
            name = names.clean_name(request.POST.get("name") or name)
        player = player_or_new_guest(request)
        with transaction.atomic():
            lobby.join(table.pk, player, name, request.POST.get("randomness", ""))
            if player.is_guest and not player.name:
                rename(player, name)
    except ValidationError as invalid:
        messages.error(request, invalid.messages[0])
    except REFUSALS as refusal:
        messages.error(request, why_not(refusal))
    return redirect(table)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    text = write_record(log.record_of(find_table(code)))
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="spelbordet-{code[:6]}.txt"'
    return response
