"""The page of a player's habits, and each habit's positions as exercises."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.guests import get_player, visitor_key
from games import coach
from games.board.sentences import describe_reasons
from games.coach.habits import Habit
from games.coach.telling import tell_plainly
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import require_safe_or_post
from games.common.partials import render_page
from games.models import Study, Table
from games.puzzles import playing
from games.puzzles.exercises import Answer, Exercise, Moves
from games.rummy import Call, Move
from games.tables.access import find_table, may_watch
from games.workers import pools

from . import playback, reviews
from .habits import habit_url, last_games, named_habits
from .mistake_views import describe_comparison
from .pages import no_spectators, replay_url_of
from .rendering import Cursor, seat_states


@dataclass(frozen=True, kw_only=True)
class HabitExercise(Exercise):
    better: Move
    onwards: tuple[str, str]  # an address and its label

    def answer(self, made: Moves) -> Answer:
        is_right = bool(made) and self.is_same(made[0], self.better)
        if is_right or not made or isinstance(self.better, Call):
            tense = coach.Tense.MADE if is_right else coach.Tense.MISSED
            words = describe_reasons(tell_plainly(self.view, self.better, tense), self.players)
        else:
            comparison = pools.wait_for(pools.request_comparison, self.view, self.better, made[0])
            is_right = comparison is not None and not comparison.points
            words = describe_comparison(comparison, self.players)
        return Answer(is_right, (self.better,), words, *self.onwards)


@require_safe_or_post
@never_cache
def habits(request: HttpRequest) -> HttpResponse:
    """Show the habits of the last games. A POST has the coach review the rest of those games."""
    player = get_player(request)
    games = last_games(player) if player else []
    unread = [seat for seat, review in games if not (review and (review.habits or review.due_at))]
    if request.method == "POST":
        try:
            for seat in unread:
                limits.REVIEWS.hit(visitor_key(request))
                reviews.request_review(seat.table, seat.number)
        except USER_ERRORS as error:
            messages.error(request, error_message(error))
        return redirect("habits")
    context = {
        "habits": named_habits([(seat.table, review) for seat, review in games if review]),
        "reviewed": sum(bool(review and review.habits) for _seat, review in games),
        "waiting": sum(bool(review and review.due_at) for _seat, review in games),
        "unread": len(unread),
    }
    return render_page(request, "replay/habits.html", context, partial="habits")


@require_safe_or_post
@never_cache
def table_habit(
    request: HttpRequest, code: str, seat: int, habit: str, number: int, action: str = ""
) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return no_spectators(request, table)
    return _exercise(request, table, seat, habit, number, action)


@require_safe_or_post
@never_cache
def study_habit(
    request: HttpRequest, code: str, seat: int, habit: str, number: int, action: str = ""
) -> HttpResponse:
    study = get_object_or_404(Study.objects.defer("text"), code=code)
    return _exercise(request, study, seat, habit, number, action)


def _exercise(
    request: HttpRequest, subject: Table | Study, seat: int, name: str, number: int, action: str
) -> HttpResponse:
    if name not in list(Habit):
        raise Http404
    replay_url = replay_url_of(subject)
    habit, review = Habit(name), subject.reviews.filter(seat=seat).first()
    slips = reviews.tallies_of(review)[habit].slips if review and review.habits else ()
    if not 1 <= number <= len(slips):
        return redirect(f"{replay_url}?as={seat}#side")
    played, (line, better) = playback.load(subject), slips[number - 1]
    cursor = Cursor(*played.find(line), seat)
    exercise = HabitExercise(
        url=habit_url(subject, seat, habit, number),
        title=_("Position %(number)s of %(count)s") % {"number": number, "count": len(slips)},
        task=_("Find a better move than the one that was played.")
        if habit is not Habit.NO_CALLS
        else _("A card has just been discarded. What can you do?"),
        game=played.position(cursor.round, cursor.at).game,
        seat=seat,
        seats=seat_states(subject, played.record),
        better=better,
        onwards=(habit_url(subject, seat, habit, number + 1), _("Next position"))
        if number < len(slips)
        else (f"{replay_url}{cursor}#side", _("Back to the replay")),
    )
    return playing.respond(request, exercise, action)
