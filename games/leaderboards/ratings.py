"""Ratings, by openskill, from rated games between people with accounts."""

from django.db.models import Sum
from openskill.models import PlackettLuce

from games.models import Award, Seat, Table

_MODEL = PlackettLuce()
START, POINTS_PER_MU = 1500, 40


def in_points(mu_change: float) -> int:
    return round(mu_change * POINTS_PER_MU)


def changes(table: Table, absent: set[int]) -> dict[int, tuple[float, float]]:
    """Each rated seat's change of mu and sigma."""
    seats = [seat for seat in table.people if not seat.is_guest]
    if len(seats) < 2:
        return {}

    def merit(seat: Seat) -> tuple[int, float]:
        if seat.forfeited_at:  # whoever left first is last
            return 0, seat.forfeited_at.timestamp()
        total = table.game.totals[seat.number - 1] if table.game.winner else 0
        return 1 if seat.number in absent else 2, total

    ranks = [float(sum(merit(other) > merit(seat) for other in seats)) for seat in seats]
    before = [_skill(seat) for seat in seats]
    after = _MODEL.rate([[_MODEL.rating(mu, sigma)] for mu, sigma in before], ranks=ranks)
    return {
        seat.number: (new.mu - mu, new.sigma - sigma)
        for seat, (mu, sigma), [new] in zip(seats, before, after, strict=True)
    }


def _skill(seat: Seat) -> tuple[float, float]:
    counted = Award.objects.filter(user=seat.user, voided=False)
    sums = counted.aggregate(
        mu=Sum("mu_change", default=0.0), sigma=Sum("sigma_change", default=0.0)
    )
    return _MODEL.mu + sums["mu"], _MODEL.sigma + sums["sigma"]
