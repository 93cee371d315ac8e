"""The levels by name, and the way in to each."""

from collections.abc import Callable
from random import Random

from games.rummy import Move, SeatView
from games.rummy.legal import calls

from . import easy, medium, plain
from .reasons import Advice, explain

LEVELS = ("easy", "medium", "hard", "expert")

PLAYERS: dict[str, Callable[[SeatView, Random], Move]] = {
    "plain": plain.move,
    "easy": easy.move,
    "medium": medium.move,
    "hard": medium.move,
    "expert": medium.move,
}


def choose(view: SeatView, level: str, seed: int) -> Move | None:
    """The seat's next move. Out of turn that is a call of Rummy, or None."""
    player, rng = PLAYERS[level], Random(seed)
    if (possible := calls(view)) and (level != "easy" or easy.notices(rng)):
        return possible[0]
    return player(view, rng) if view.on_turn else None


def advise(view: SeatView, seed: int) -> Advice:
    """The expert's move and a reason for it. Raises ValueError if the seat has no move."""
    move = choose(view, "expert", seed)
    if move is None:
        raise ValueError("This seat has no move to make.")
    return explain(view, move)


def warm_up() -> None:
    """Load what the expert needs, so that its first move is as quick as the rest."""
