"""The handicap: start scores with which all at a table should reach the target together.

A member's *pace* is the points that they have scored in their last games, divided by the mean of
those tables. One with 80% of the best pace at a table starts about 20% of the way to the target.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Avg, F

from games.models import Member

from .league import counted_scores

LAST_GAMES = 15
IMAGINED_POINTS = 200  # scored at the table's mean, so that one game does not decide it all
STRETCH = 1.1  # without it, the far weaker of two still wins only about 40% in simulation
LARGEST = 0.6  # of the target
STEP = 5


class Scored(NamedTuple):
    """The points of one game, without its start scores."""

    own: float
    mean: float


def pace(games: Sequence[Scored]) -> float:
    """Return the pace after these games, of which the oldest come first."""
    last = games[-LAST_GAMES:]
    own, mean = (max(0, sum(game[column] for game in last)) for column in (0, 1))
    return (own + IMAGINED_POINTS) / (mean + IMAGINED_POINTS)


def head_starts(paces: Sequence[float], target: int) -> list[int]:
    parts = (min(STRETCH * (1 - own / max(paces)), LARGEST) for own in paces)
    return [STEP * round(target * part / STEP) for part in parts]


def head_starts_of(members: Sequence[Member], target: int) -> list[int]:
    return head_starts([pace(_last_games(member)) for member in members], target)


def _last_games(member: Member) -> list[Scored]:
    scores = counted_scores().filter(game__has_totals=True)
    scored = F("total") - F("head_start")
    latest = scores.filter(member=member).order_by("-game__finished_at", "-game")[:LAST_GAMES]
    own = dict(latest.values_list("game", scored))
    means = scores.filter(game__in=own).values_list("game").annotate(mean=Avg(scored))
    return [Scored(own[game_id], mean) for game_id, mean in means]
