"""The levels by name, and the way in to each."""

from collections.abc import Callable
from random import Random

from games.rummy import Deal, Draw, Move, Rules, SeatView, new_game, open_round, seat_view
from games.rummy.cards import DECK
from games.rummy.legal import calls

from . import easy, hard, medium, plain
from .reasons import Advice, explain
from .sight import points_gained

LEVELS = ("easy", "medium", "hard", "expert")


def _expert_move(view: SeatView, rng: Random) -> Move:
    from . import expert  # brings in numba, which the other levels do without

    return expert.move(view, rng)


PLAYERS: dict[str, Callable[[SeatView, Random], Move]] = {
    "plain": plain.move,
    "easy": easy.move,
    "medium": medium.move,
    "hard": hard.move,
    "expert": _expert_move,
}


def choose(view: SeatView, level: str, seed: int) -> Move | None:
    """The seat's next move. Out of turn that is a call of Rummy, or None."""
    player, rng = PLAYERS[level], Random(seed)
    if (possible := calls(view)) and (level != "easy" or easy.notices(rng)):
        return max(possible, key=lambda call: points_gained(view, call))
    return player(view, rng) if view.on_turn else None


def advise(view: SeatView, seed: int) -> Advice:
    """The expert's move and a reason for it. Raises ValueError if the seat has no move."""
    move = choose(view, "expert", seed)
    if move is None:
        raise ValueError("This seat has no move to make.")
    return explain(view, move)


def warm_up() -> None:
    """Load what the expert needs, so that its first move is as quick as the rest."""
    from .search.rollouts import weigh

    deal = Deal(starter=1, hands=(DECK[:1], DECK[1:2]), stock=DECK[2:3])
    game = open_round(new_game(Rules(), seats=2), deal)
    weigh(seat_view(game, 1), [Draw()], rollouts=2, seed=0)
