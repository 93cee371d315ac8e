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
    ranked = not (player.is_guest or rehearsed)  # a new guest can look at the cards at any time
    DailyEntry.objects.create(daily=daily, user=player, table=table, ranked=ranked)
    return table


def claim_unscored() -> Daily | None:
    """A day that someone has played, and for which the expert has yet to play their cards."""
    now = timezone.now()
    is_played = Exists(DailyEntry.objects.filter(daily=OuterRef("pk")))
    return leases.claim(Daily.objects.filter(is_played, due_at__lte=now), due_at=now + LEASE)


def save_expert_score(day: date, score: int) -> None:
    Daily.objects.filter(day=day).update(expert_score=score, due_at=None)
