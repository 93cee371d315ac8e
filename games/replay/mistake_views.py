"""Learn from your mistakes: each of a review's positions, to try before the answer is shown."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games import coach
from games.board.players import Players
from games.board.sentences import describe_difference, describe_reasons
from games.coach.telling import tell_plainly
from games.common.forms import require_safe_or_post
from games.common.markup import format_sentence, join_markup
from games.models import Review, Study, Table
from games.puzzles import playing
from games.puzzles.exercises import Answer, Exercise, Moves
from games.rummy import Move
from games.tables.access import find_table, may_watch
from games.workers import pools

from . import playback
from .pages import no_spectators, replay_url_of
from .rendering import Cursor, seat_states
from .reviews import explanation_of, notes_of


@dataclass(frozen=True, kw_only=True)
class Mistake(Exercise):
    review: Review
    verdict: coach.Verdict
    onwards: tuple[str, str]  # an address and its label

    def answer(self, made: Moves) -> Answer:
        better, played = self.verdict.better, self.verdict.move
        assert better is not None
        good = (better, *self.verdict.as_good)
        is_right = bool(made) and any(self.is_same(made[0], move) for move in good)
        if made and not is_right and not self.is_same(made[0], played):
            return Answer(False, (better,), self._against_the_try(better, made[0]), *self.onwards)
        sentences = [self._against_the_game()]
        if is_right and not self.is_same(made[0], better):
            sentences.insert(0, format_sentence(_("Your move is as good as the coach's.")))
        return Answer(is_right, (better,), join_markup(sentences, " "), *self.onwards)

    def _against_the_game(self) -> SafeString:
        explanation = explanation_of(self.review, self.verdict, self.players)
        if self.verdict.at_stake:
            return explanation
        sentence = _("The move in the game cost about %(points)s points.")
        return join_markup(
            [explanation, format_sentence(sentence, points=self.verdict.points)], " "
        )

    def _against_the_try(self, better: Move, tried: Move) -> SafeString:
        """The review has no reasons for this move, so they are worked out now."""
        if self.verdict.at_stake:  # which a comparison of points would not show
            plainly = tell_plainly(self.view, better, coach.Tense.MISSED)
            last_word = coach.Remark(coach.Because.BETTER_CHANCE)
            return describe_reasons((*plainly, last_word), self.players)
        comparison = pools.wait_for(pools.request_comparison, self.view, better, tried)
        return describe_comparison(comparison, self.players)


def describe_comparison(comparison: coach.Comparison | None, players: Players) -> SafeString:
    if comparison is None:
        return format_sentence(_("The coach prefers another move. Reload in a moment to see why."))
    return describe_difference(comparison.reasons, comparison.points, players)


def mistake_url(subject: Table | Study, seat: int, number: int) -> str:
    name = "mistake" if isinstance(subject, Table) else "study-mistake"
    return reverse(name, args=[subject.code, seat, number])


@require_safe_or_post
@never_cache
def table_mistake(
    request: HttpRequest, code: str, seat: int, number: int, action: str = ""
) -> HttpResponse:
    table, player = find_table(request, code)
    if not may_watch(table, player):
        return no_spectators(request, table)
    return _mistake(request, table, seat, number, action)


@require_safe_or_post
@never_cache
def study_mistake(
    request: HttpRequest, code: str, seat: int, number: int, action: str = ""
) -> HttpResponse:
    study = get_object_or_404(Study.objects.defer("text"), code=code)
    return _mistake(request, study, seat, number, action)


def _mistake(
    request: HttpRequest,
    subject: Table | Study,
    seat: int,
    number: int,
    action: str,
) -> HttpResponse:
    replay_url = replay_url_of(subject)
    review = subject.reviews.filter(seat=seat).first()
    mistakes = notes_of(review).mistakes if review and review.is_done else ()
    if review is None or not 1 <= number <= len(mistakes):
        return redirect(f"{replay_url}?as={seat}#side")
    played = playback.load(subject)
    verdict = sorted(mistakes, key=lambda verdict: verdict.line)[number - 1]
    cursor = Cursor(*played.find(verdict.line), seat)
    exercise = Mistake(
        url=mistake_url(subject, seat, number),
        title=_("Mistake %(number)s of %(count)s") % {"number": number, "count": len(mistakes)},
        task=_("Find a better move than the one that was played."),
        game=played.position(cursor.round, cursor.at).game,
        seat=seat,
        seats=seat_states(subject, played.record),
        review=review,
        verdict=verdict,
        onwards=(mistake_url(subject, seat, number + 1), _("Next mistake"))
        if number < len(mistakes)
        else (f"{replay_url}{cursor}#side", _("Back to the replay")),
    )
    return playing.respond(request, exercise, action)
