"""Replays of a table or of a pasted record, with the coach and "try again"."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts import limits
from accounts.guests import get_or_create_player, visitor_key
from games import rummy
from games.board.players import get_players
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, parse_level, require_safe_or_post
from games.common.partials import is_swap, render_page
from games.lobby.once import create_once
from games.models import Level, Study, Table
from games.rummy.record import Record, Replay, read_record, replay, write_record
from games.tables import history
from games.tables.access import find_seat, find_table, may_watch

from . import rendering, reviews, services
from .forms import StudyForm
from .graph import build_graph
from .rendering import Cursor


@require_safe_or_post
@never_cache
def table_replay(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return _no_spectators(request)
    levels = [seat.level for seat in table.seating]
    return _replay(request, table, levels, find_seat(table, player) or 1)


@require_safe_or_post
@never_cache
def study_replay(request: HttpRequest, code: str) -> HttpResponse:
    return _replay(request, get_object_or_404(Study, code=code), [], 1)


def _no_spectators(request: HttpRequest) -> HttpResponse:
    return render(request, "replay/no_spectators.html", status=403)


def _replay(
    request: HttpRequest, subject: Table | Study, levels: list[str], own: int
) -> HttpResponse:
    if is_swap(request) and request.headers.get("HX-Trigger") == "review-progress":
        return _progress(request, subject)
    record = services.load_record(subject)
    if not record.rounds:
        sealed = isinstance(subject, Table) and subject.is_sealed
        return render(
            request, "replay/nothing.html", {"sealed": sealed}, status=403 if sealed else 200
        )
    played = replay(record)
    cursor = _cursor(request, played)
    seat = cursor.seat or own
    if request.method == "POST":
        return _handle_post(request, subject, record, cursor, seat)

    names = (
        [s.display_name for s in subject.seating] if isinstance(subject, Table) else record.names
    )
    seats = rendering.seat_states(names, levels or [""] * len(names))
    players, last = get_players(seats), len(played.rounds[cursor.round - 1]) - 1
    review = subject.reviews.filter(seat=seat).first()
    is_done = review and len(review.verdicts) >= review.wanted
    notes = rendering.coach_notes(review, played, players) if review and is_done else []
    note = next((note for note in notes if note.cursor == cursor), None)
    last_judged = review.verdicts[-1]["line"] if review and review.verdicts else 0
    context = {
        **rendering.position_context(played, seats, cursor, seat, note),
        "table": subject if isinstance(subject, Table) else None,
        "cursor": cursor,
        "last": last,
        "lengths": [len(positions) - 1 for positions in played.rounds],
        "steps": _steps(played, cursor),
        "players": players,
        "viewpoints": [(player, cursor._replace(seat=player.number)) for player in players],
        "all_open": cursor._replace(seat=0),
        "rounds": [
            (Cursor(n, 0, cursor.seat), scores)
            for n, scores in enumerate([*played.game.results, ()][: len(played.rounds)], start=1)
        ],
        "totals": played.game.totals,
        "graph": build_graph(played.game, players),
        "fair": played.fair,
        "review": review,
        "is_done": is_done,
        "has_more": is_done and any(m.line > last_judged for m in record.rounds[-1].moves[:1]),
        "notes": notes,
        "levels": Level.choices,
    }
    return render_page(request, "replay/page.html", context, partial="position")


def _progress(request: HttpRequest, subject: Table | Study) -> HttpResponse:
    """The coach's poll. It comes every second, so it does not read the record."""
    seat = parse_int(request.GET.get("as", "")) or 0
    if review := subject.reviews.filter(seat=seat, due_at__isnull=False).first():
        return render(request, "replay/page.html#progress", {"review": review})
    return _review_changed()


def _review_changed() -> HttpResponse:
    """The page then asks for its position again, as only it knows where it has got to."""
    return trigger_client_event(HttpResponse(status=204), "review-changed")


def _cursor(request: HttpRequest, played: Replay) -> Cursor:
    """The nearest position to the one asked for."""
    asked = {name: parse_int(request.GET.get(name, "")) or 0 for name in ("round", "at", "as")}
    round_number = min(max(asked["round"], 1), len(played.rounds))
    at = min(asked["at"], len(played.rounds[round_number - 1]) - 1)
    return Cursor(round_number, at, asked["as"] if asked["as"] <= played.game.seats else 0)


def _steps(played: Replay, cursor: Cursor) -> dict[str, Cursor]:
    """Where each button leads. A step past either end of a round goes on into the next."""
    cursors = [
        Cursor(number, at, cursor.seat)
        for number, positions in enumerate(played.rounds, start=1)
        if abs(number - cursor.round) <= 1
        for at in range(len(positions))
    ]
    here = cursors.index(cursor)
    return {
        "first": cursor._replace(at=0),
        "back": cursors[max(here - 1, 0)],
        "forward": cursors[min(here + 1, len(cursors) - 1)],
        "last": cursor._replace(at=len(played.rounds[cursor.round - 1]) - 1),
    }


def _handle_post(
    request: HttpRequest, subject: Table | Study, record: Record, cursor: Cursor, seat: int
) -> HttpResponse:
    try:
        if "review" in request.POST:
            limits.REVIEWS.hit(visitor_key(request))
            reviews.request_review(subject, seat)
        else:
            level = parse_level(request.POST.get("level", ""), Level.HARD)
            player = get_or_create_player(request)
            position = (record, cursor.round - 1, cursor.at, seat, level)
            return redirect(
                create_once(request, player, lambda: services.try_again(player, *position))
            )
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
    return _review_changed() if is_swap(request) else redirect(f"{request.path}{cursor}#side")


@require_safe_or_post
def new_study(request: HttpRequest) -> HttpResponse:
    posted: tuple[Any, ...] = (request.POST, request.FILES) if request.method == "POST" else ()
    form = StudyForm(*posted)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            limits.STUDIES.hit(visitor_key(request))
            record = read_record(file.read() if file else form.cleaned_data["record"])
            return redirect(services.create_study(record))
        except rummy.Unreadable as fault:
            form.add_error(None, _at_line(fault.line or 1, fault))
        except services.IllegalLine as fault:
            form.add_error(None, _at_line(fault.line, fault.illegal))
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
    return render(request, "replay/study.html", {"form": form}, status=400 if form.errors else 200)


def _at_line(line: int, fault: Exception) -> str:
    return format_html("{}: {}", _("Line %(line)d") % {"line": line}, error_message(fault))


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return _no_spectators(request)
    if table.is_sealed:
        return render(request, "replay/nothing.html", {"sealed": True}, status=403)
    text = write_record(history.build_record(table))
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="spelbordet-{code[:6]}.txt"'
    return response
