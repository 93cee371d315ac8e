"""Habits: what a player does nearly every time, where the coach has found that it costs."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.rummy import (
    Add,
    Call,
    Card,
    Discard,
    Draw,
    Move,
    SeatView,
    Take,
    parse_move,
    seat_view,
    takeable,
)
from games.rummy.cards import ACE
from games.rummy.judge import can_settle
from games.rummy.legal import calls, lays
from games.rummy.record import Position, Record, replay
from games.rummy.scoring import points
from games.rummy.text import gettext_noop

from .verdicts import Verdict

MOST_SLIPS = 3  # that are kept of a habit in one game


class Habit(StrEnum):
    NO_TAKES = "no-takes"
    NO_ADDS = "no-adds"
    HIGHEST_CARD = "highest-card"
    NO_CALLS = "no-calls"


SENTENCES = {
    Habit.NO_TAKES: gettext_noop(
        "You hardly ever take from the discard pile, though it holds cards that you could lay out."
    ),
    Habit.NO_ADDS: gettext_noop(
        "You hardly ever add to the melds on the table, though you hold cards that fit."
    ),
    Habit.HIGHEST_CARD: gettext_noop(
        "You nearly always discard your highest card, also when you or an opponent can use it."
    ),
    Habit.NO_CALLS: gettext_noop(
        "Someone discarded a card that fitted a meld, and you did not call Rummy."
    ),
}
# The fewest times that make a habit, and the least share of the chances.
LIMITS = {
    Habit.NO_TAKES: (5, 0.9),
    Habit.NO_ADDS: (5, 0.9),
    Habit.HIGHEST_CARD: (12, 0.9),
    Habit.NO_CALLS: (1, 0.0),
}


class Slip(NamedTuple):
    """A position to try again."""

    line: int
    better: Move


class HabitTally(NamedTuple):
    chances: int
    times: int
    slips: tuple[Slip, ...]

    def dump(self) -> dict[str, Any]:
        return self._asdict() | {"slips": [[line, str(better)] for line, better in self.slips]}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        slips = (Slip(line, parse_move(better)) for line, better in data["slips"])
        return cls(data["chances"], data["times"], tuple(slips))


Tallies = dict[Habit, HabitTally]
Choice = tuple[SeatView, Move]


def count_habits(record: Record, seat: int, verdicts: Sequence[Verdict]) -> Tallies:
    """Count a seat's chances and what it did with them. Its slips are among the `verdicts`."""
    rounds = replay(record).rounds
    choices = [
        [(seat_view(game, seat), made.move) for game, made in each if made and made.seat == seat]
        for each in rounds
    ]
    views = {made.line: game for each in rounds for game, made in each if made}
    mistakes = sorted((v for v in verdicts if v.better), key=lambda v: -v.points)

    def tally(habit: Habit, times: list[bool]) -> HabitTally:
        slips = [
            Slip(v.line, v.better)
            for v in mistakes
            if v.better and _is_slip(habit, seat_view(views[v.line], seat), v.move, v.better)
        ]
        return HabitTally(len(times), sum(times), tuple(sorted(slips[:MOST_SLIPS])))

    counters = {Habit.NO_TAKES: _untaken, Habit.NO_ADDS: _unadded, Habit.HIGHEST_CARD: _highest}
    uncalled = [slip for each in rounds for slip in _uncalled(each, seat)]
    return {
        habit: tally(habit, [time for each in choices for time in count(each)])
        for habit, count in counters.items()
    } | {Habit.NO_CALLS: HabitTally(len(uncalled), len(uncalled), tuple(uncalled[:MOST_SLIPS]))}


def habits_in(games: Iterable[Tallies]) -> list[Habit]:
    """Return the habits that show over some games, and that have cost the player in one."""
    games = list(games)

    def shows(habit: Habit) -> bool:
        tallies, (fewest, share) = [game[habit] for game in games], LIMITS[habit]
        times, chances = sum(t.times for t in tallies), sum(t.chances for t in tallies)
        return times >= max(fewest, share * chances) and any(tally.slips for tally in tallies)

    return [*filter(shows, Habit)]


def _is_slip(habit: Habit, view: SeatView, made: Move, better: Move) -> bool:
    match made, better:
        case Draw(), Take():
            return habit is Habit.NO_TAKES
        case Discard(), Add():
            return habit is Habit.NO_ADDS
        case Discard(card), Discard():
            return habit is Habit.HIGHEST_CARD and _is_highest(view, card)
    return False


# Good players let the pile grow and hold cards back, so a card counts once in a round, and for
# the player if they used it in the end.


def _untaken(choices: Sequence[Choice]) -> list[bool]:
    """Return, for each card that could be dug for in a round, whether it never was."""
    could, did = set[Card](), set[Card]()
    for view, move in choices:
        if isinstance(move, Draw | Take):
            cards = {view.pile[-depth] for depth in takeable(view) if can_settle(view, depth)}
            could |= cards
            did |= cards if isinstance(move, Take) else set()
    return [card not in did for card in could]


def _unadded(choices: Sequence[Choice]) -> list[bool]:
    """Return, for each card that could be added in a round without being owed, if it never was."""
    could, did = set[Card](), set[Card]()
    for view, move in choices:
        if isinstance(move, Discard):
            could |= {c.held for lay in lays(view) if isinstance(lay, Add) for c in lay.cards}
        elif isinstance(move, Add) and not view.owed:
            did |= {card.held for card in move.cards}
    return [card not in did for card in could | did]


def _highest(choices: Sequence[Choice]) -> list[bool]:
    """Return, for each discard from a hand with a lower card, whether it was the highest."""
    return [
        _is_highest(view, move.card)
        for view, move in choices
        if isinstance(move, Discard) and not all(_is_highest(view, card) for card in view.hand)
    ]


def _is_highest(view: SeatView, card: Card) -> bool:
    """Aces and jokers may be left out, as many players keep them."""
    others = (other for other in view.hand if other.rank != ACE and not other.joker)
    return all(points(view.rules, card) >= points(view.rules, other) for other in others)


def _uncalled(positions: Sequence[Position], seat: int) -> Iterator[Slip]:
    """Yield each call that the seat could have made, and that nobody made."""
    for game, made in positions if positions[0].game.rules.rummy_call else ():
        if made is None or isinstance(made.move, Call):
            continue
        is_own_take = made.seat == seat and isinstance(made.move, Take)
        if not is_own_take and (possible := calls(seat_view(game, seat))):
            yield Slip(made.line, possible[0])
