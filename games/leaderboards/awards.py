"""What a game gives each person: experience points, a result and perhaps a change of rating."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import User
from games.models import Award, Level, Seat, Source, Table

from . import ratings, standings

POINTS_PER_PERSON = 30
POINTS_BY_LEVEL: dict[str, int] = {
    Level.EASY: 10,
    Level.MEDIUM: 20,
    Level.HARD: 40,
    Level.EXPERT: 60,
}
STANDARD_TARGET = 500
ANY_GUEST = 0
DAY = timedelta(days=1)


def grant(table: Table) -> None:
    """One row for each person. The seat is unique among awards, so none comes twice."""
    # A game that was not played out counts only against those who left it while it was rated.
    if not (table.game.winner or any(seat.forfeited_at for seat in table.people)):
        return
    # Two games may end at once for one person, and each builds on what the other gave.
    ids = [seat.user_id for seat in table.people]
    users = list(User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
    absent = _played_by_computer(table)
    changes = ratings.changes(table, absent) if table.rated else {}
    for user in users:
        seat = table.seat_of(user.pk)
        assert seat is not None
        scores = [scores[seat.number - 1] for scores in table.game.results]
        award = Award(seat=seat, user=user, won=False, points=0, against=_computer_level(table))
        award.rounds, award.total, award.best_round = (
            len(scores),
            sum(scores),
            max(scores, default=0),
        )
        award.mu_change, award.sigma_change = changes.get(seat.number, (None, None))
        if seat.number == table.game.winner and not (seat.forfeited_at or seat.number in absent):
            _reward(award, table, seat)
        award.won |= seat == _winner_by_forfeit(table)
        award.save()
        standings.recount(user)


@transaction.atomic
def set_voided(awards: Iterable[Award], voided: bool) -> None:
    ids = [award.pk for award in awards]
    Award.objects.filter(pk__in=ids).update(voided=voided)
    for user in User.objects.filter(awards__in=ids).distinct():
        standings.recount(user)


def _reward(award: Award, table: Table, seat: Seat) -> None:
    others = [other for other in table.people if other != seat]
    award.beaten = sorted({ANY_GUEST if other.is_guest else other.user_id or 0 for other in others})
    recent = Award.objects.filter(user=seat.user, granted_at__gt=timezone.now() - DAY)
    wins_over = Counter(who for beaten in recent.values_list("beaten", flat=True) for who in beaten)
    points = sum(POINTS_PER_PERSON // 2 ** wins_over[who] for who in award.beaten)
    points += sum(POINTS_BY_LEVEL.get(other.level, 0) for other in table.seating)
    points = points * table.game.rules.target // STANDARD_TARGET
    award.won, award.points = True, points // 2 if seat.took_hints else points
    award.on_win_lists = bool(award.against) and not seat.took_hints


def _winner_by_forfeit(table: Table) -> Seat | None:
    """Who is credited, though with no points, when those who left a rated game would have won."""
    stayed = [seat for seat in table.people if not seat.forfeited_at]
    winner = table.seating[table.game.winner - 1] if table.game.winner else None
    if winner and not winner.forfeited_at:
        return None
    return max(stayed, key=lambda seat: table.game.totals[seat.number - 1], default=None)


def _computer_level(table: Table) -> str:
    levels = [seat.level for seat in table.seating if seat.level]
    return max(levels, key=Level.values.index) if len(levels) == len(table.seating) - 1 else ""


def _played_by_computer(table: Table) -> set[int]:
    """The seats whose own player made fewer than half of the moves."""
    moves = table.moves.exclude(text="undo").values("seat")
    counts = moves.annotate(made=Count("pk"), own=Count("pk", filter=Q(by=Source.PERSON)))
    return {row["seat"] for row in counts if row["own"] * 2 < row["made"]}
