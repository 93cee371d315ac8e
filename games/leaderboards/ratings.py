"""Ratings, by openskill. Those on the leaderboards come from rated games between accounts."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from openskill.models import BradleyTerryFull

from accounts.models import User
from games.models import Award

# Plackett-Luce gives a shared place less than the one below it. For two players they are the same.
_MODEL = BradleyTerryFull()
START, POINTS_PER_MU = 1500, 40

Team = tuple[int, ...]  # seats, counted from 0


class Skill(NamedTuple):
    mu: float
    sigma: float


def in_points(mu_change: float) -> int:
    return round(mu_change * POINTS_PER_MU)


def rating_for(all_mu_changes: float) -> int:
    return START + in_points(all_mu_changes)


def changes(
    skills: Sequence[Skill | None], places: Sequence[int], teams: Sequence[Team] = ()
) -> list[Skill | None]:
    """How each skill changes, as the mean of its team's duels. A seat with no skill is not rated.

    Without `teams`, each seat is its own.
    """
    rated = [
        members
        for team in teams or [(index,) for index in range(len(skills))]
        if (members := {index: skill for index in team if (skill := skills[index])})
    ]
    if len(rated) < 2:
        return [None] * len(skills)
    # The model sums a team's skills, so a partner who is not rated counts as the other's equal.
    size = max(map(len, rated))
    before = [[_MODEL.rating(*skill) for skill in islice(cycle(t.values()), size)] for t in rated]
    after = _MODEL.rate(before, ranks=[float(places[min(team)]) for team in rated])
    duels = len(rated) - 1  # the model sums them, so one game of eight would weigh as seven
    changed = {
        index: Skill((new.mu - old.mu) / duels, (new.sigma - old.sigma) / duels)
        for team, ratings in zip(rated, after, strict=True)
        for (index, old), new in zip(team.items(), ratings, strict=False)
    }
    return [changed.get(index) for index in range(len(skills))]


def skill_of(user: User) -> Skill:
    return skill_after(user.awards.filter(voided=False))


def skill_after(results: QuerySet[Any]) -> Skill:
    """From rows that each have a `mu_change` and a `sigma_change`."""
    sums = results.aggregate(
        mu=Sum("mu_change", default=0.0), sigma=Sum("sigma_change", default=0.0)
    )
    return Skill(_MODEL.mu + sums["mu"], _MODEL.sigma + sums["sigma"])


def rating_of(skill: Skill) -> int:
    return rating_for(skill.mu - _MODEL.mu)


def skill_at(rating: int, sigma: float) -> Skill:
    return Skill(_MODEL.mu + (rating - START) / POINTS_PER_MU, sigma)


def change_of(award: Award) -> int | None:
    return None if award.mu_change is None else in_points(award.mu_change)
