"""A puzzle as an exercise: whether an answer is right, and what is said of it."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.guests import AccountRequired, get_or_create_player, get_player
from accounts.limits import RateLimited
from games.board.sentences import describe_difference, describe_move, describe_reasons
from games.coach.puzzle_kinds import PuzzleKind
from games.coach.remarks import advice_for, phrase_for
from games.coach.sentences import Doing, Tense
from games.coach.telling import tell, tell_plainly
from games.common.cards import mention
from games.common.markup import format_sentence, join_markup
from games.common.opponents import LADDER
from games.leaderboards import ratings
from games.rummy import Add, Lay, Move, SeatView, Take
from games.tables.state import SeatState

from . import attempts, laying, practice
from .book import Puzzle
from .exercises import Answer, Exercise, Moves

COUNTED = "counted_puzzle"  # in the session: the last answer's puzzle, if that changed the rating

TASKS = {
    PuzzleKind.GO_OUT: gettext_noop("Go out this turn."),
    PuzzleKind.MOST_POINTS: gettext_noop("Lay out as many points as you can, and then discard."),
    PuzzleKind.DIG_OR_DRAW: gettext_noop("Dig or draw? Make the best move."),
    PuzzleKind.SAFE_DISCARD: gettext_noop("Find the safe discard."),
}
TAKE_OR_DRAW = gettext_noop("Take the discard pile, or draw? Make the best move.")
# The move after which a puzzle about laying out cannot be solved.
DEAD_ENDS = {
    Doing.DRAW: gettext_noop("You cannot do it by drawing, whichever card comes."),
    Doing.END: gettext_noop("If you end the round instead, those cards stay in your hand."),
    Doing.TAKE: gettext_noop("It does not work if you take the %(played)s."),
    Doing.DIG: gettext_noop("It does not work if you dig down to the %(played)s."),
    Doing.TAKE_ALL: gettext_noop("It does not work if you take the whole discard pile."),
    Doing.LAY: gettext_noop("It does not work if you lay out %(played)s."),
    Doing.ADD: gettext_noop("It does not work if you add %(played)s to %(meld)s."),
    Doing.DISCARD: gettext_noop("It does not work if you discard the %(played)s at that point."),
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
            if not has_counted and self.is_right(made) and practice.chosen(self.request).misses:
                player.puzzle_attempts.filter(puzzle=self.puzzle.number).update(solved_later=True)

    def answer(self, made: Moves) -> Answer:
        explanation = self._of_laying(made) if self.whole_turn else self._of_choice(made)
        onwards = practice.chosen(self.request).url, _("Next puzzle")
        answer = Answer(self.is_right(made), self.puzzle.solution, explanation, *onwards)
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
        reasons, [right] = self.puzzle.reasons, self.puzzle.solution
        tried = (move for move in reasons if made and self.is_same(made[0], move))
        wrong = next(tried, self.puzzle.trap)
        assert wrong is not None
        points, effects = reasons[wrong]
        remarks = tell(self.view, right, wrong, [*effects], self._tense(made))
        return describe_difference(remarks, points, self.players)

    def _tense(self, made: Moves) -> Tense:
        return Tense.MADE if self.is_right(made) else Tense.MISSED if made else Tense.NOW

    def _of_laying(self, made: Moves) -> SafeString:
        """Against the player's own slip if there was one, and otherwise against a tempting one."""
        puzzle = self.puzzle
        if made and not self.is_right(made):
            fork: laying.Fork | None = laying.slip_in(puzzle, made)
        else:
            fork = laying.trap_in(puzzle, made or puzzle.solution)
        goal = (
            _("You can go out this turn.")
            if puzzle.kind is PuzzleKind.GO_OUT
            else _("You can lay out %(points)s points this turn.") % {"points": puzzle.points}
        )
        if fork is None:
            return format_sentence(goal)
        view, better, worse, take = fork
        way = tell_plainly(self.view, take, Tense.NOW) if take else ()
        is_take = isinstance(better, Take)
        way += tell_plainly(view, better, Tense.NOW) if is_take else (advice_for(view, better),)
        sentences = [format_sentence(goal), describe_reasons(way, self.players)]
        return join_markup([*sentences, _dead_end(view, better, worse)], " ")


def _dead_end(view: SeatView, better: Move, worse: Move) -> SafeString:
    if isinstance(better, Lay | Add) and isinstance(worse, Lay | Add):
        spare = tuple(card for card in worse.cards if card not in better.cards)
        if len(spare) == 1 and set(better.cards) < set(worse.cards):
            sentence = _("Save the %(card)s, as you need it for something else.")
            return format_sentence(sentence, card=mention(spare))
    return describe_move(_(DEAD_ENDS[phrase_for(view, worse).doing]), view, worse)


def exercise_for(request: HttpRequest, puzzle: Puzzle) -> PuzzleExercise:
    """The other seats are the best opponents', as the rollouts assume that they play well."""
    seat, opponents = puzzle.game.turn, reversed(LADDER)
    is_whole_pile = puzzle.kind is PuzzleKind.DIG_OR_DRAW and puzzle.game.rules.takes_whole_pile

    def seat_state(number: int) -> SeatState:
        if number == seat:
            return SeatState(number, 0, "", 0, connected=True)
        opponent = next(opponents)
        return SeatState(number, None, opponent.name, opponent.level, connected=True)

    return PuzzleExercise(
        url=reverse("puzzle", args=[puzzle.number]),
        title=_("Puzzle %(number)s") % {"number": puzzle.number},
        task=_(TAKE_OR_DRAW if is_whole_pile else TASKS[puzzle.kind]),
        game=puzzle.game,
        seat=seat,
        seats=tuple(map(seat_state, range(1, puzzle.seats + 1))),
        choice_url=reverse("choose-puzzles"),
        whole_turn=puzzle.kind in (PuzzleKind.GO_OUT, PuzzleKind.MOST_POINTS),
        puzzle=puzzle,
        request=request,
    )
