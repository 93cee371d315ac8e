"""A player's puzzle rating, and the choice of their next puzzle."""

import random
from collections.abc import Iterable

from django.http import HttpRequest

from accounts.models import User
from accounts.other_guests import other_guests
from games.leaderboards import ratings
from games.models import PuzzleAttempt

from .book import Puzzle

PUZZLE_SIGMA = 3.0  # a puzzle's difficulty is an estimate, and never changes
LEAST_SIGMA = 2.5  # so that the rating goes on following a player who improves
EASIER_BY = 150  # than the player's rating: about two in three are then solved
NEAREST = 12  # of each kind, among which the next is drawn
UNRATED = "unrated_puzzles"  # in the session: whether each was solved, if no player could be made


def skill_of(player: User) -> ratings.Skill:
    skill = ratings.skill_after(player.puzzle_attempts.all())
    return skill._replace(sigma=max(skill.sigma, LEAST_SIGMA))


def record(player: User, puzzle: Puzzle, solved: bool) -> bool:
    """Whether it counted, as the player's first try."""
    skills = [skill_of(player), ratings.skill_at(puzzle.difficulty, PUZZLE_SIGMA)]
    change = ratings.changes(skills, [1, 2] if solved else [2, 1])[0]
    assert change is not None
    result = {"solved": solved, "mu_change": change.mu, "sigma_change": change.sigma}
    _, is_first = player.puzzle_attempts.get_or_create(
        puzzle=puzzle.number, defaults={"kind": puzzle.kind, **result}
    )
    return is_first


def remember_unrated(request: HttpRequest, puzzle: Puzzle, solved: bool) -> None:
    request.session[UNRATED] = {str(puzzle.number): solved} | request.session.get(UNRATED, {})


def earlier_in_browser(request: HttpRequest) -> dict[int, bool]:
    """Return the puzzles that others tried here without an account, and if each was solved."""
    tries = PuzzleAttempt.objects.filter(user__in=other_guests(request)).order_by("-tried_at")
    unrated = {int(number): solved for number, solved in request.session.get(UNRATED, {}).items()}
    return dict(tries.values_list("puzzle", "solved")) | unrated


def next_for(player: User | None, among: list[Puzzle], shown: Iterable[int] = ()) -> Puzzle:
    """Near the player's rating, new to them while any is, and of another kind than their last."""
    tried = [*player.puzzle_attempts.order_by("pk").values_list("puzzle", "kind")] if player else []
    seen, last_kind = {number for number, _ in tried}.union(shown), tried[-1][1] if tried else ""
    aim = (ratings.rating_of(skill_of(player)) if player else ratings.START) - EASIER_BY
    pool = [puzzle for puzzle in among if puzzle.number not in seen] or among
    kinds: set[str] = {puzzle.kind for puzzle in pool}
    kind = random.choice(sorted(kinds - {last_kind} or kinds))
    of_kind = (puzzle for puzzle in pool if puzzle.kind == kind)
    return random.choice(sorted(of_kind, key=lambda puzzle: abs(puzzle.difficulty - aim))[:NEAREST])
