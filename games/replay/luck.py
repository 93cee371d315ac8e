"""Having a finished game's luck measured, and storing it."""

import pickle
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import leases
from games.coach.luck import RoundLuck, leads
from games.models import GameLuck, Placing, PlacingReason, Table
from games.tables import history
from games.tables.locking import refresh_pages

LEASE, MAX_TRIES = timedelta(minutes=3), 3


def claim() -> tuple[int, bytes] | None:
    """Return the id of a table that waits, with its record pickled. The latest comes first."""
    now = timezone.now()
    due = GameLuck.objects.filter(due_at__lte=now).order_by("-due_at")
    if (waiting := leases.claim(due, due_at=now + LEASE, tries=F("tries") + 1)) is None:
        return None
    if waiting.tries > MAX_TRIES:
        store(waiting.pk, [])
        return None
    return waiting.pk, pickle.dumps(history.build_record(waiting.table))


@transaction.atomic
def store(table_id: int, rounds: list[RoundLuck]) -> None:
    """With no `rounds`, the game is left without luck. Its open pages are drawn anew."""
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    draws = [(n, *draw) for n, each in enumerate(rounds, start=1) for draw in each.draws]
    is_waiting = GameLuck.objects.filter(pk=table_id, due_at__isnull=False).update(
        rounds=[each.seats for each in rounds],
        best_card=max(draws, key=lambda draw: draw[-1], default=None),
        due_at=None,
    )
    if table and is_waiting:
        if rounds:
            _store_sums(table, [sum(own) for own in zip(*(r.seats for r in rounds), strict=True)])
        refresh_pages(table_id)


def _store_sums(table: Table, lucks: list[float]) -> None:
    """A game in which someone was not placed by their total has no places without luck."""
    placings = list(Placing.objects.filter(seat__table=table).order_by("seat__number"))
    is_by_totals = all(placing.reason == PlacingReason.PLAYED_OUT for placing in placings)
    game = table.game
    rest = [lead - luck for lead, luck in zip(leads(game.rules, game.totals), lucks, strict=True)]
    sides = [rest[side[0] - 1] for side in game.rules.sides(game.seats)]
    for placing, luck, own in zip(placings, lucks, rest, strict=True):
        placing.luck = round(luck)
        placing.place_without_luck = 1 + sum(o > own for o in sides) if is_by_totals else None
    Placing.objects.bulk_update(placings, ["luck", "place_without_luck"])
