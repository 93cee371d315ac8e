"""A puzzle as an exercise: whether an answer is right, and what is said of it."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.guests import AccountRequired, get_or_create_player, get_player
from accounts.limits import RateLimited
from games.board.sentences import describe_phrase, describe_reasons
from games.coach.puzzle_kinds import PuzzleKind
from games.coach.remarks import as_played, phrase_for
from games.common.markup import format_sentence
from games.common.opponents import opponent_at
from games.leaderboards import ratings
from games.models import Level
from games.rummy import Draw, End
from games.tables.state import SeatState

from . import attempts, laying
from .book import Puzzle
from .exercises import Answer, Exercise, Moves

COUNTED = "counted_puzzle"  # in the session: the last answer's puzzle, if that changed the rating

TASKS = {
    PuzzleKind.GO_OUT: gettext_noop("Go out this turn."),
    PuzzleKind.MOST_POINTS: gettext_noop("Lay out as many points as you can, and then discard."),
    PuzzleKind.DIG_OR_DRAW: gettext_noop("Dig or draw? Make the best move."),
    PuzzleKind.SAFE_DISCARD: gettext_noop("Find the safe discard."),
}
# By the kind of puzzle, and by whether the worse move is to draw.
FORKS = {
    (PuzzleKind.GO_OUT, False): gettext_noop("%(better)s lets you go out, and %(worse)s does not."),
    (PuzzleKind.GO_OUT, True): gettext_noop(
        "%(better)s lets you go out, and %(worse)s does not, whichever card comes."
    ),
    (PuzzleKind.MOST_POINTS, False): gettext_noop(
        "%(better)s is the way to %(points)s points in all. After %(worse)s, the turn gives only "
        "%(fewer)s."
    ),
    (PuzzleKind.MOST_POINTS, True): gettext_noop(
        "%(better)s is the way to %(points)s points in all. After %(worse)s, the turn gives fewer, "
        "whichever card comes."
    ),
}


@dataclass(frozen=True, kw_only=True)
class PuzzleExercise(Exercise):
    puzzle: Puzzle
    request: HttpRequest

    def is_right(self, made: Moves) -> bool:
        if not made:
            return False
        if self.puzzle.kind is PuzzleKind.GO_OUT:
            return not self.after(made).hands[self.seat - 1]
        if self.puzzle.kind is PuzzleKind.MOST_POINTS:
            return laying.points_since(self.game, self.after(made)) >= self.puzzle.points
        return self.is_same(made[0], self.puzzle.solution[0])

    def may_show_answer(self) -> bool:
        player, number = get_player(self.request), self.puzzle.number
        has_tried = player is not None and player.puzzle_attempts.filter(puzzle=number).exists()
        return has_tried or number in attempts.earlier_in_browser(self.request)

    def finish(self, made: Moves) -> None:
        """Store a first try. One that follows a guest's in the same browser can gain nothing."""
        earlier = attempts.earlier_in_browser(self.request).get(self.puzzle.number)
        solved = earlier is None and self.is_right(made)
        try:
            player = get_or_create_player(self.request)
        except (AccountRequired, RateLimited):
            attempts.remember_unrated(self.request, self.puzzle, solved)
        else:
            has_counted = not earlier and attempts.record(player, self.puzzle, solved)
            self.request.session[COUNTED] = has_counted and self.puzzle.number

    def answer(self, made: Moves) -> Answer:
        explanation = self._of_laying(made) if self.whole_turn else self._of_choice(made)
        solution, onwards = self.puzzle.solution, (reverse("puzzles"), _("Next puzzle"))
        answer = Answer(self.is_right(made), solution, explanation, *onwards)
        player = get_player(self.request)
        last = player and player.puzzle_attempts.order_by("pk").last()
        if not (player and last):
            return answer
        has_counted = self.request.session.get(COUNTED) == last.puzzle == self.puzzle.number
        return answer._replace(
            rating=ratings.rating_of(attempts.skill_of(player)),
            rating_change=ratings.in_points(last.mu_change) if has_counted else None,
            was_shown_before=has_counted
            and answer.is_right
            and last.puzzle in attempts.earlier_in_browser(self.request),
        )

    def _of_choice(self, made: Moves) -> SafeString:
        """Against the player's own move if it was wrong, and otherwise against the trap."""
        reasons, move = self.puzzle.reasons, (made or self.puzzle.solution)[0]
        wrong = next((other for other in reasons if self.is_same(move, other)), self.puzzle.trap)
        assert wrong is not None
        remarks = as_played(reasons[wrong], phrase_for(self.view, move))
        return describe_reasons(remarks, self.players)

    def _of_laying(self, made: Moves) -> SafeString:
        """Against the player's own slip if there was one, and otherwise against a tempting one."""
        puzzle = self.puzzle
        if made and not self.is_right(made):
            fork: laying.Fork | None = laying.slip_in(puzzle, made)
        else:
            fork = laying.trap_in(puzzle, made or puzzle.solution)
        if fork is None:
            sentence = _("The most that can be laid out is %(points)s points.")
            return format_sentence(sentence, points=puzzle.points)
        return format_sentence(
            _(FORKS[puzzle.kind, fork.worse == Draw()]),
            better=describe_phrase(phrase_for(fork.view, fork.better), opens=True),
            worse=describe_phrase(phrase_for(fork.view, fork.worse)),
            points=puzzle.points,
            fewer=0 if fork.worse == End() else fork.most_after_worse,
        )


def exercise_for(request: HttpRequest, puzzle: Puzzle) -> PuzzleExercise:
    """The other seat is the expert's, as the rollouts assume that it plays well."""
    seat, expert = puzzle.game.turn, opponent_at(Level.EXPERT)
    return PuzzleExercise(
        url=reverse("puzzle", args=[puzzle.number]),
        title=_("Puzzle %(number)s") % {"number": puzzle.number},
        task=_(TASKS[puzzle.kind]),
        game=puzzle.game,
        seat=seat,
        seats=tuple(
            SeatState(number, 0, "", 0, connected=True)
            if number == seat
            else SeatState(number, None, expert.name, expert.level, connected=True)
            for number in (1, 2)
        ),
        whole_turn=puzzle.kind in (PuzzleKind.GO_OUT, PuzzleKind.MOST_POINTS),
        puzzle=puzzle,
        request=request,
    )
