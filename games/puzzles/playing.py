"""The pages and actions of an exercise, whether it is a puzzle or a mistake from a game."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, register_converter
from django.urls.converters import StringConverter
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games import rummy
from games.board.replies import Reply, ReplyKind
from games.board.selection import (
    Selection,
    default_selection,
    interpret,
    look,
    read_selection,
)
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import parse_int
from games.common.partials import is_swap
from games.rummy.judge import check

from . import rendering
from .exercises import ACTIONS, ANSWER, Exercise, Moves, write_moves


class ActionConverter(StringConverter):
    regex = "|".join(ACTIONS)


register_converter(ActionConverter, "exercise_action")


def routes(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """For a view that hands its `action`, if any, on to `respond`."""
    return [
        path(route, view, name=name),
        path(f"{route}<exercise_action:action>/", view, name=f"{name}-action"),
    ]


def respond(request: HttpRequest, exercise: Exercise, action: str) -> HttpResponse:
    is_post = request.method == "POST"
    if action != ANSWER and is_post != bool(action):
        return HttpResponseNotAllowed(["POST"] if action else ["GET", "HEAD"])
    try:
        made = exercise.read_moves((request.POST if is_post else request.GET).get("made", ""))
    except USER_ERRORS:  # the address has been tampered with, or cut short
        return _go_to(request, exercise.url)
    if is_post and (action == ANSWER or exercise.is_over(made)):
        return _finish(request, exercise, ())
    if is_post:
        return _act(request, exercise, action, made)
    if action == ANSWER or exercise.is_over(made):
        if not exercise.may_show_answer():
            is_seen = _is_opened_by_a_person(request)
            return _finish(request, exercise, ()) if is_seen else redirect(exercise.url)
        made = made if exercise.is_over(made) else ()
        return render(request, "puzzles/answer.html", rendering.answer_context(exercise, made))
    view = rummy.seat_view(exercise.after(made), exercise.seat)
    has_selection = request.GET.keys() - {"made"}
    selection = read_selection(request.GET, view) if has_selection else default_selection(view)
    return render(request, "puzzles/page.html", rendering.page_context(exercise, made, selection))


def _is_opened_by_a_person(request: HttpRequest) -> bool:
    """Whether the browser vouches for it, which it does not for a link preview or a prefetch."""
    is_tapped = request.method == "GET" and request.headers.get("Sec-Fetch-User") == "?1"
    return is_tapped and "Sec-Purpose" not in request.headers


def _act(request: HttpRequest, exercise: Exercise, action: str, made: Moves) -> HttpResponse:
    try:
        reply, made = _perform(request, exercise, action, made)
    except USER_ERRORS as error:
        reply = Reply(ReplyKind.REFUSED, notice=error_message(error))
    if exercise.is_over(made):
        return _finish(request, exercise, made)
    if is_swap(request):
        version = (parse_int(request.POST.get("version", "")) or 0) + (reply.kind is ReplyKind.DONE)
        markup = rendering.render_exercise(exercise, made, reply.selection, version)
        return HttpResponse(markup.table + markup.log + reply.markup(request.POST.get("id", "")))
    if reply.notice:
        messages.error(request, reply.notice)
    return redirect(_address(exercise.url, made, **reply.selection.query()))


def _perform(
    request: HttpRequest, exercise: Exercise, action: str, made: Moves
) -> tuple[Reply, Moves]:
    view = rummy.seat_view(exercise.after(made), exercise.seat)
    if action == "look":
        return Reply(ReplyKind.SHOWN, look(view, request.POST)), made
    if action == "undo":
        if not made:
            raise ActionError(_("There is nothing to undo."))
        return Reply(ReplyKind.DONE), made[:-1]
    meant = interpret(view, request.POST)
    if isinstance(meant, Selection):
        return Reply(ReplyKind.SHOWN, meant), made
    check(view, meant)
    return Reply(ReplyKind.DONE), (*made, meant)


def _finish(request: HttpRequest, exercise: Exercise, made: Moves) -> HttpResponse:
    exercise.finish(made)
    return _go_to(request, _address(exercise.urls[ANSWER], made))


def _address(url: str, made: Moves, **query: Any) -> str:
    query = {"made": write_moves(made), **query} if made else query
    return f"{url}?{urlencode(query, doseq=True)}" if query else url


def _go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_swap(request) else redirect(url)
