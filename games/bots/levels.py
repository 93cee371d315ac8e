"""The eight levels, and the way in to each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from games.rummy import Deal, Draw, Move, Rules, SeatView, new_game, open_round, seat_view
from games.rummy.cards import DECK
from games.rummy.legal import calls

from . import beginner, digger, easy, hard, medium, plain, recall
from .sight import points_gained

LEVELS = ("1", "easy", "3", "medium", "5", "6", "hard", "expert")  # weakest first
_BY_NUMBER = {str(number): level for number, level in enumerate(LEVELS, start=1)}
INATTENTIVE = ("1", "easy")  # they miss some calls of Rummy
# How well each remembers a stacked pile, for `recall.as_recalled`. The rest forget nothing.
RETENTION = {"1": 0.4, "easy": 0.6, "3": 0.88, "medium": 0.93, "5": 0.96}


def level_named(text: str) -> str:
    """The one of LEVELS that a number means. Any other text comes back as it is."""
    return _BY_NUMBER.get(text, text)


def _expert_move(view: SeatView, rng: Random) -> Move:
    from . import expert  # brings in numba, which the other levels do without

    return expert.move(view, rng)


def _solo_move(view: SeatView, rng: Random) -> Move:
    """Play as a `hard` that does not know of its partner. This is a yardstick, as `plain` is."""
    return hard.move(replace(view, rules=replace(view.rules, partners=False)), rng)


PLAYERS: dict[str, Callable[[SeatView, Random], Move]] = {
    "plain": plain.move,
    "solo": _solo_move,
    "1": beginner.move,
    "easy": easy.move,
    "3": digger.move,
    "medium": medium.move,
    "5": partial(hard.move, remembers=False, haste=5.0, lapses=0.6),
    "6": partial(hard.move, haste=1.05, lapses=0.2),
    "hard": hard.move,
    "expert": _expert_move,
}


def choose(view: SeatView, level: str, seed: int) -> Move | None:
    """The seat's next move. Out of turn that is a call of Rummy, or None."""
    level = level_named(level)
    player, rng = PLAYERS[level], Random(seed)
    if (possible := calls(view)) and (level not in INATTENTIVE or easy.notices(rng)):
        return max(possible, key=lambda call: points_gained(view, call))
    if not view.on_turn:
        return None
    if view.pile_is_stacked and level in RETENTION:
        recalled = recall.as_recalled(view, RETENTION[level], rng)
        return recall.on_true_pile(player(recalled, rng), recalled, view)
    return player(view, rng)


def warm_up() -> None:
    """Load what the expert needs, so that its first move is as quick as the rest."""
    from .search.rollouts import weigh

    deal = Deal(starter=1, hands=(DECK[:1], DECK[1:2]), stock=DECK[2:3])
    game = open_round(new_game(Rules(), seats=2), deal)
    weigh(seat_view(game, 1), [Draw()], rollouts=2, seed=0)
