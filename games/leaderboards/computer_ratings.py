"""A player's rating against the computers. It is apart from the rating between people."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.bots import strength
from games.bots.strength import LevelResult
from games.common.opponents import Opponent, opponent_at
from games.models import ComputerResult, Outcome, Seat, Status, Table
from games.rummy.scoring import laid_points

PARKED_AFTER = timedelta(days=1)
MOST_PARKED = 10  # that are looked at


class ComputerRating(NamedTuple):
    value: int
    games: int

    @property
    def is_settled(self) -> bool:
        return self.games >= strength.SETTLED_AFTER

    @property
    def even_opponent(self) -> Opponent:
        return opponent_at(strength.even_level(self.value))


def rating_of(user: User) -> ComputerRating | None:
    results = _results_of(user.pk)
    return ComputerRating(strength.estimate(results), len(results)) if results else None


def store_result(table: Table) -> None:
    """Count a game that has just ended. One that was left counts as lost, if it was being lost."""
    for seat in (seat for seat in table.people if seat.plays_for_rating):
        was_left = table.outcome in (Outcome.ABANDONED, Outcome.EXPIRED, Outcome.AGREED)
        if table.has_result or (was_left and _is_behind(table, seat)):
            result = LevelResult(_level_at(table), table.has_result and seat.placing.place == 1)
            earlier = _results_of(seat.user_id or 0, but=seat)
            ComputerResult.objects.create(
                seat=seat,
                before=strength.estimate(earlier),
                after=strength.estimate([*earlier, result]),
                **result._asdict(),
            )


def _results_of(user_id: int, but: Seat | None = None) -> list[LevelResult]:
    """Return the latest results, oldest first, with the parked games that count as lost."""
    stored = ComputerResult.objects.filter(seat__user=user_id).exclude(seat__award__voided=True)
    rows = stored.order_by("-ended_at").values_list("ended_at", "level", "won")
    dated = [*rows[: strength.LAST_GAMES], *_parked_losses(user_id, but)]
    return [LevelResult(level, won) for _at, level, won in sorted(dated)]


def _parked_losses(user_id: int, but: Seat | None) -> list[tuple[datetime, int, bool]]:
    """Return the unfinished games that the player is losing, and has turned away from.

    That is after a day, or once they have begun another. Finishing one replaces its loss.
    """
    own = Seat.objects.filter(user=user_id, plays_for_rating=True).select_related("table")
    running = own.exclude(table__status=Status.FINISHED).exclude(pk=but.pk if but else 0)
    seats = list(running.order_by("-table")[:MOST_PARKED])
    if not seats:
        return []
    latest = own.latest("table").table
    since = max(timezone.now() - PARKED_AFTER, latest.created_at)
    return [
        (seat.table.moved_at, _level_at(seat.table), False)
        for seat in seats
        if seat.table.moved_at < since and _is_behind(seat.table, seat)
    ]


def _is_behind(table: Table, seat: Seat) -> bool:
    """Whether the computer has more points, with those that are laid in a running round."""
    game = table.game
    laid = laid_points(game.rules, () if game.round_over else game.melds, game.seats)
    points = [total + more for total, more in zip(game.totals, laid, strict=True)]
    return points[seat.number - 1] < max(points)


def _level_at(table: Table) -> int:
    return max(seat.fallback_level or seat.level for seat in table.seating)
