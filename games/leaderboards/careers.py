"""What a player had done before one game. Later games do not change it."""

from typing import NamedTuple

from django.db.models import Count, Max, Q, Sum

from games.models import Award


class Career(NamedTuple):
    experience: int
    wins: int
    best_round: int | None  # none before the first game
    streak: int  # wins since the last loss
    is_new_level: bool  # the game was against a computer level that they had never beaten


def career_before(award: Award) -> Career:
    earlier = Award.objects.filter(user=award.user_id, pk__lt=award.pk, voided=False)
    sums = earlier.aggregate(
        experience=Sum("points", default=0),
        wins=Count("pk", filter=Q(won=True)),
        best=Max("best_round"),
        last_loss=Max("pk", filter=Q(won=False), default=0),
        level_wins=Count("pk", filter=Q(won=True, against=award.against)),
    )
    streak = earlier.filter(pk__gt=sums["last_loss"]).count()
    is_new_level = bool(award.against) and not sums["level_wins"]
    return Career(sums["experience"], sums["wins"], sums["best"], streak, is_new_level)
