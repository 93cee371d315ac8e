"""A player's challenges, and how they stand against each friend."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Bond, User
from games.models import Challenge, ChallengeTry


class PairTally(NamedTuple):
    other: User
    wins: int
    ties: int
    losses: int


def finished_tries(player: User) -> QuerySet[ChallengeTry]:
    """Return the player's own, and those at their challenges, latest first."""
    either = Q(user=player) | Q(challenge__in=player.challenges.all())
    tries = ChallengeTry.objects.filter(either, is_over=True).order_by("-pk")
    return tries.select_related("user", "challenge__sender").defer("challenge__record")


def tallies_of(player: User) -> list[PairTally]:
    outcomes: dict[User, Counter[int]] = defaultdict(Counter)
    for attempt in finished_tries(player):
        if attempt.user == player:
            outcomes[attempt.challenge.sender][attempt.outcome] += 1
        else:
            outcomes[attempt.user][-attempt.outcome] += 1
    return [PairTally(other, each[1], each[0], each[-1]) for other, each in outcomes.items()]


def waiting_for(player: User) -> QuerySet[Challenge]:
    """Return those that were sent back to the player, and that they have not taken up."""
    blocked = player.relations.filter(kind=Bond.BLOCK).values("other")
    sent = Challenge.objects.filter(recipient=player).exclude(record="").exclude(sender__in=blocked)
    return (
        sent.exclude(tries__user=player)
        .exclude(sender=player)
        .select_related("sender")
        .order_by("-pk")
    )


def count_news(player: User | None) -> int | None:
    """Count the challenges and results that wait. None is for one who has had no challenge."""
    if player is None or not (player.challenges.exists() or player.challenge_tries.exists()):
        return None
    unseen = ChallengeTry.objects.filter(challenge__sender=player, is_news=True)
    return waiting_for(player).count() + unseen.count()
