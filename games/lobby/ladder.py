"""The eight opponents, with a player's record against each."""

from typing import NamedTuple

from django.db.models import Count

from accounts.models import User
from games.common.opponents import LADDER, Opponent


class Rung(NamedTuple):
    opponent: Opponent
    wins: int
    losses: int


def ladder_for(player: User | None) -> list[Rung]:
    games: dict[tuple[int, bool], int] = {}
    if player:
        counts = player.awards.filter(voided=False).values_list("against", "won")
        games = {(level, won): count for level, won, count in counts.annotate(Count("pk"))}
    return [
        Rung(each, games.get((each.level, True), 0), games.get((each.level, False), 0))
        for each in LADDER
    ]
