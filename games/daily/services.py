"""The deal of the day: one round, the same for everyone, once."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import rummy
from games.models import Daily, DailyEntry, Kind, Level, Table
from games.rummy.shuffle import next_deal

from . import dealing, lobby
from .changes import changing

SETUP = lobby.Setup(rummy.Rules(), 2, spectators=False)
LEASE = timedelta(minutes=3)


def today() -> Daily:
    return Daily.objects.get_or_create(day=timezone.localdate())[0]


def deal_of(daily: Daily) -> rummy.Deal:
    return next_deal(rummy.new_game(SETUP.rules, SETUP.seats), daily.proof)


@transaction.atomic
def play(player: User) -> Table:
    """Today's table, which is dealt the first time only."""
    daily = today()
    User.objects.select_for_update(no_key=True).get(pk=player.pk)  # against a double tap
    if entry := daily.entries.filter(user=player).first():
        return entry.table
    with changing(lobby.set_table(player, SETUP, kind=Kind.DAILY, daily=daily).pk) as table:
        lobby.fill_with_computers(table, Level.EXPERT)
        dealing.open_round(table, deal_of(daily))
    DailyEntry.objects.create(daily=daily, user=player, table=table)
    return table


def claim_unscored() -> Daily | None:
    """A day that someone has played, and for which the expert has yet to play their cards."""
    now = timezone.now()
    daily = Daily.objects.filter(due_at__lte=now, entries__isnull=False).first()
    unclaimed = Daily.objects.filter(day=daily.day, due_at=daily.due_at) if daily else None
    return daily if unclaimed is not None and unclaimed.update(due_at=now + LEASE) else None


def note_expert_score(day: date, score: int) -> None:
    Daily.objects.filter(day=day).update(expert_score=score, due_at=None)
