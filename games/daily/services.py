"""The deal of the day: one round, the same for everyone, once."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import leases
from accounts.models import User
from games import rummy
from games.models import Daily, DailyEntry, Level, Table
from games.rummy.shuffle import next_deal
from games.tables import create, dealing, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table

from .kinds import DailyKind

SETUP = TableSetup(rummy.Rules(), 2, spectators=False)
LEASE = timedelta(minutes=3)


def get_today() -> Daily:
    return Daily.objects.get_or_create(day=timezone.localdate())[0]


def build_deal(daily: Daily) -> rummy.Deal:
    return next_deal(rummy.new_game(SETUP.rules, SETUP.seats), daily.proof)


@transaction.atomic
def get_or_create_table(player: User, *, rehearsed: bool = False) -> Table:
    """Return today's table, which is dealt the first time only."""
    daily = get_today()
    User.objects.select_for_update(no_key=True).get(pk=player.pk)  # against a double tap
    if entry := daily.entries.filter(user=player).first():
        return entry.table
    created = create.create_table(player, SETUP, kind=DailyKind.name, daily=daily)
    with locked_table(created.pk) as table:
        joining.fill_with_computers(table, Level.EXPERT)
        dealing.open_round(table, build_deal(daily))
    DailyEntry.objects.create(daily=daily, user=player, table=table, ranked=not rehearsed)
    return table


def claim_unscored() -> tuple[Daily, int] | None:
    """Return a day that someone has played, and a level that has yet to play their cards."""
    now = timezone.now()
    is_played = Exists(DailyEntry.objects.filter(daily=OuterRef("pk")))
    daily = leases.claim(Daily.objects.filter(is_played, due_at__lte=now), due_at=now + LEASE)
    return (daily, _unscored_levels(daily)[0]) if daily else None


@transaction.atomic
def save_computer_score(day: date, level: int, score: int) -> None:
    for daily in Daily.objects.select_for_update().filter(day=day):
        daily.computer_scores[str(level)] = score
        daily.due_at = timezone.now() if _unscored_levels(daily) else None
        daily.save()


def _unscored_levels(daily: Daily) -> list[int]:
    return [level for level in Level.values if str(level) not in daily.computer_scores]
