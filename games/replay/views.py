"""Replays of a table or of a pasted record, with the coach and "try again"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts import limits
from accounts.guests import get_or_create_player, visitor_key
from games import coach, rummy
from games.board.graph import build_graph
from games.board.players import get_players
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, parse_level, require_safe_or_post
from games.common.opponents import LADDER, opponent_at
from games.common.partials import is_swap, render_page
from games.common.times import end_of
from games.models import Level, Seat, Study, Table
from games.rummy.record import write_record
from games.tables import history
from games.tables.access import find_seat, find_table, may_watch
from games.tables.kinds import kind_of
from games.workers import pools

from . import playback, rendering, reviews, services
from .habits import named_habits
from .mistake_views import mistake_url
from .pages import no_spectators
from .playback import Playback
from .rendering import Cursor


@require_safe_or_post
@never_cache
def table_replay(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return no_spectators(request, table)
    return _replay(request, table, find_seat(table, player))


@require_safe_or_post
@never_cache
def study_replay(request: HttpRequest, code: str) -> HttpResponse:
    return _replay(request, get_object_or_404(Study.objects.defer("text"), code=code), None)


def _sealed(request: HttpRequest) -> HttpResponse:
    context = {"opens_at": end_of(timezone.localdate())}
    return render(request, "replay/nothing.html", context, status=403)


def _replay(request: HttpRequest, subject: Table | Study, own: int | None) -> HttpResponse:
    if is_swap(request) and request.headers.get("HX-Trigger") == "review-progress":
        return _progress(request, subject)
    played = playback.load(subject)
    record = played.record
    if not record.rounds:
        sealed = isinstance(subject, Table) and kind_of(subject).is_sealed(subject)
        return _sealed(request) if sealed else render(request, "replay/nothing.html")
    cursor = _cursor(request, played)
    seat = cursor.seat or own or 1
    if request.method == "POST":
        return _handle_post(request, subject, played, cursor, seat)

    seats = rendering.seat_states(subject, record)
    players = get_players(seats, own, record.rules)
    review = subject.reviews.filter(seat=seat).first()
    is_done = review and review.is_done
    notes = rendering.coach_notes(review, played, players) if review and is_done else []
    note = next((note for note in notes if note.cursor == cursor), None)
    open_end = hint = None
    if played.turn_at_end:
        open_end = Cursor(len(record.rounds), played.lengths[-1], played.turn_at_end)
    if cursor == open_end and "advice" in request.GET:
        hint = _advice(request, played.position(cursor.round, cursor.at).game)
    last_judged = review.verdicts[-1]["line"] if review and review.verdicts else 0
    context = {
        **rendering.position_context(played, seats, players, cursor, seat, note, hint),
        "table": subject if isinstance(subject, Table) else None,
        "cursor": cursor,
        "rounds_before": record.rounds[0].number - 1,
        "last": played.lengths[cursor.round - 1],
        "lengths": " ".join(map(str, played.lengths)),
        "steps": _steps(played.lengths, cursor),
        "players": players,
        "viewpoints": [(player, cursor._replace(seat=player.number)) for player in players],
        "all_open": cursor._replace(seat=0),
        "score_rows": rendering.score_rows(played, cursor),
        "totals": played.scores.totals,
        "graph": build_graph(played.scores, players),
        "fair": played.fair,
        "review": review,
        "is_done": is_done,
        "has_more": is_done and any(m.line > last_judged for m in record.rounds[-1].moves[:1]),
        "notes": notes,
        "habits": named_habits([(subject, review)]) if review and is_done else [],
        "plays_like": reviews.opponent_like(review) if review else None,
        "has_moved": any(made.seat == seat for each in record.rounds for made in each.moves),
        "open_end": open_end,
        "is_at_note": note is not None,
        "mistakes_url": mistake_url(subject, seat, 1),
        "ladder": LADDER,
        "offers_challenge": own and isinstance(subject, Table) and _offers_challenge(subject),
    }
    return render_page(request, "replay/page.html", context, partial="position")


def _offers_challenge(table: Table) -> bool:
    return table.against_computers and kind_of(table).is_whole_game


def _advice(request: HttpRequest, game: rummy.Game) -> coach.Hint | None:
    """Ask the expert about the position in which a record ends."""
    limits.REVIEWS.hit(visitor_key(request))
    hint = pools.wait_for(pools.request_hint, rummy.seat_view(game, game.turn))
    if hint is None:
        messages.error(request, _("The expert is busy. Ask again in a moment."))
    return hint


def _progress(request: HttpRequest, subject: Table | Study) -> HttpResponse:
    """The coach's poll. It comes every two seconds, so it does not read the record."""
    seat = parse_int(request.GET.get("as", "")) or 0
    if review := subject.reviews.filter(seat=seat, due_at__isnull=False).first():
        return render(request, "replay/page.html#progress", {"review": review})
    return _review_changed()


def _review_changed() -> HttpResponse:
    """The page then asks for its position again, as only it knows where it has got to."""
    return trigger_client_event(HttpResponse(status=204), "review-changed")


def _cursor(request: HttpRequest, played: Playback) -> Cursor:
    """The nearest position to the one asked for."""
    asked = {name: parse_int(request.GET.get(name, "")) or 0 for name in ("round", "at", "as")}
    round_number = min(max(asked["round"], 1), len(played.record.rounds))
    at = min(asked["at"], played.lengths[round_number - 1])
    return Cursor(round_number, at, asked["as"] if asked["as"] <= played.scores.seats else 0)


def _steps(lengths: list[int], cursor: Cursor) -> dict[str, Cursor]:
    """Where each button leads. A step past either end of a round goes on into the next."""
    number, at, seat = cursor
    last = lengths[number - 1]
    round_before = Cursor(number - 1, lengths[number - 2], seat) if number > 1 else cursor
    round_after = Cursor(number + 1, 0, seat) if number < len(lengths) else cursor
    return {
        "first": cursor._replace(at=0),
        "back": cursor._replace(at=at - 1) if at else round_before,
        "forward": cursor._replace(at=at + 1) if at < last else round_after,
        "last": cursor._replace(at=last),
    }


def _handle_post(
    request: HttpRequest, subject: Table | Study, played: Playback, cursor: Cursor, seat: int
) -> HttpResponse:
    try:
        if "review" in request.POST:
            limits.REVIEWS.hit(visitor_key(request))
            reviews.request_review(subject, seat)
        else:
            level = parse_level(request.POST.get("level", ""), Level.HARD)
            player = get_or_create_player(request)
            recorded = played.record.rounds[cursor.round - 1]
            game = played.position(cursor.round, cursor.at).game
            names = (
                [_name_to_keep(other) for other in subject.seating]
                if isinstance(subject, Table)
                else played.record.names
            )
            limits.TABLES.hit(player.pk)
            return redirect(services.try_again(player, recorded, game, seat, level, names))
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
    return _review_changed() if is_swap(request) else redirect(f"{request.path}{cursor}#side")


def _name_to_keep(seat: Seat) -> str:
    """Not a user's, which would outlast their account, nor an opponent's, which goes by level."""
    return seat.name if seat.level and seat.name != opponent_at(seat.level).name else ""


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return no_spectators(request, table)
    if kind_of(table).is_sealed(table):
        return _sealed(request)
    text = write_record(history.build_record(table))
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="spelbordet-{code[:6]}.txt"'
    return response
