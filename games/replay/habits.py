"""A player's habits in one game and over their last twenty, with the positions to try again."""

from typing import NamedTuple

from django.db.models import F, Prefetch
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.coach.habits import SENTENCES, Habit, habits_in
from games.models import Outcome, Review, Seat, Study, Table
from games.tables.kinds import whole_game_names

from .reviews import tallies_of

GAMES = 20


class HabitInGame(NamedTuple):
    """The positions of one game in which a habit cost the player."""

    subject: Table | Study
    url: str  # of the first
    positions: int


class NamedHabit(NamedTuple):
    sentence: str
    games: list[HabitInGame]


def habit_url(subject: Table | Study, seat: int, habit: Habit, number: int = 1) -> str:
    name = "habit" if isinstance(subject, Table) else "study-habit"
    return reverse(name, args=[subject.code, seat, habit, number])


def named_habits(reviewed: list[tuple[Table | Study, Review]]) -> list[NamedHabit]:
    games = [(subject, each.seat, tallies_of(each)) for subject, each in reviewed if each.habits]
    return [
        NamedHabit(
            _(SENTENCES[habit]),
            [
                HabitInGame(subject, habit_url(subject, seat, habit), len(tallies[habit].slips))
                for subject, seat, tallies in games
                if tallies[habit].slips
            ],
        )
        for habit in habits_in(tallies for *_game, tallies in games)
    ]


def last_games(player: User) -> list[tuple[Seat, Review | None]]:
    """Return the player's seats in their latest games that were played out, with any review."""
    seats = Seat.objects.filter(
        user=player,
        came_late=False,  # or a computer's moves would count as theirs
        table__kind__in=whole_game_names(),
        table__outcome__in=(Outcome.PLAYED_OUT, Outcome.LAST_ROUND),
    )
    own = Review.objects.filter(table__seats__user=player, seat=F("table__seats__number"))
    latest = seats.select_related("table").prefetch_related(
        Prefetch("table__reviews", own.defer("verdicts"))
    )
    return [
        (seat, next(iter(seat.table.reviews.all()), None))
        for seat in latest.order_by("-table")[:GAMES]
    ]
