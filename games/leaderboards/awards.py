"""Storing a game's result: a placing for each seat, and an award for each person."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from games.models import Award, GameLuck, Outcome, Seat, Source, Table
from games.models.placing import Placing

from . import ratings, standings
from .placings import ANY_GUEST, SeatFacts, SeatResult, decide

REPEAT_WINDOW = timedelta(days=1)

voiding_changed = Signal()  # table_ids


def store_result(table: Table) -> None:
    """A seat has one placing and one award at most, so no result can be stored twice."""
    # Two games may end at once for one person, and each builds on what the other gave.
    ids = [seat.user_id for seat in table.people]
    users = User.objects.select_for_update(no_key=True).order_by("pk").in_bulk(ids)
    counts = _count_moves(table)
    facts = [
        _facts(table, seat, users.get(seat.user_id), *counts.get(seat.number, (0, 0)))
        for seat in table.seating
    ]
    was_cut_short = table.outcome == Outcome.LAST_ROUND or bool(table.deals)
    results = decide(facts, table.game.rules, len(table.game.results), was_cut_short=was_cut_short)
    for seat, known, result in zip(table.seating, facts, results, strict=True):
        Placing.objects.create(
            seat=seat, place=result.place, total=known.total, reason=result.reason
        )
        is_theirs = seat.saw_deal and not seat.came_late
        if table.gives_awards and is_theirs and (user := users.get(seat.user_id)):
            _store_award(table, seat, user, result)
    if table.game.results:
        GameLuck.objects.create(table=table)


@transaction.atomic
def set_voided(awards: Iterable[Award], voided: bool) -> None:
    """Void or restore the games that gave these awards, for all their players."""
    seats = Seat.objects.filter(award__in=[award.pk for award in awards])
    tables = Table.objects.select_for_update().filter(pk__in=seats.values("table")).order_by("pk")
    table_ids = list(tables.values_list("pk", flat=True))
    of_the_games = Award.objects.filter(seat__table__in=table_ids)
    of_the_games.update(voided=voided)
    players = User.objects.filter(pk__in=of_the_games.values("user")).order_by("pk")
    for user in players.select_for_update(no_key=True):
        standings.recount(user)
    voiding_changed.send(Award, table_ids=table_ids)


def _count_moves(table: Table) -> dict[int, tuple[int, int]]:
    """For each seat, all its moves and those that its owner made. Undone moves do not count."""
    undone = table.moves.filter(cancels__isnull=False).values("cancels")
    moves = table.moves.filter(cancels=None).exclude(number__in=undone).values("seat")
    counts = moves.annotate(made=Count("pk"), own=Count("pk", filter=Q(by=Source.PERSON)))
    return {row["seat"]: (row["made"], row["own"]) for row in counts}


def _facts(table: Table, seat: Seat, user: User | None, moves: int, own_moves: int) -> SeatFacts:
    skill = ratings.Skill(*seat.skill) if seat.skill else None
    recent_wins: Counter[int] = Counter()
    if user:
        skill = ratings.skill_of(user) if table.rated else None
        recent = user.awards.filter(granted_at__gt=timezone.now() - REPEAT_WINDOW)
        recent_wins.update(
            who for beaten in recent.values_list("beaten", flat=True) for who in beaten
        )
    return SeatFacts(
        total=table.game.totals[seat.number - 1],
        level=seat.fallback_level or seat.level,
        identity=user.pk if user and not seat.is_guest else ANY_GUEST,
        moves=own_moves if seat.came_late else moves,  # or taking over would put a leader last
        own_moves=own_moves,
        resigned_at=seat.resigned_at,
        took_hints=seat.took_hints,
        skill=skill,
        recent_wins=recent_wins,
    )


def _store_award(table: Table, seat: Seat, user: User, result: SeatResult) -> None:
    scores = [scores[seat.number - 1] for scores in table.game.results]
    mu_change, sigma_change = result.skill_change or (None, None)
    Award.objects.create(
        seat=seat,
        user=user,
        won=result.place == 1,
        points=result.points,
        against=result.against,
        on_win_lists=result.on_win_lists,
        beaten=result.beaten,
        rounds=len(scores),
        total=sum(scores),
        best_round=max(scores, default=0),
        mu_change=mu_change,
        sigma_change=sigma_change,
    )
    standings.recount(user)
