"""The moves that are worth weighing against the one made."""

from collections import Counter

from games.bots import options
from games.bots.model.network import load
from games.bots.model.translation import table_of
from games.rummy import Add, Call, Card, Lay, Move, SeatView, Step, Take
from games.rummy.judge import depth_of, melds_after
from games.rummy.layouts import view_after
from games.rummy.legal import calls, lays, take_of

MOST_RIVALS = 5


def rivals_of(view: SeatView, made: Move) -> list[Move]:
    """The likeliest first. None at all if rollouts could not do the move made justice."""
    ranked = [*calls(view), *_ranked_by_network(view)]
    if isinstance(made, Take):
        made = take_of(view, depth_of(view.pile, made))
        if made not in ranked:  # with jokers or twins, the model can miss the way to pay for it
            return []
    others = [move for move in dict.fromkeys(ranked) if not leaves_open(view, made, move)]
    return others[:MOST_RIVALS]


def _ranked_by_network(view: SeatView) -> list[Move]:
    if not view.on_turn:
        return []
    table, network = table_of(view), load("expert")
    if view.step is Step.DRAW:
        found = options.draws(view, table, network)
    else:
        found = options.plans(view, table, network) + options.throws(view, table, network)
    return [option.move for option in sorted(found, key=lambda option: -option.value)]


def leaves_open(view: SeatView, made: Move, other: Move) -> bool:
    """Whether `other` is the same move, or one whose cards could still be laid afterwards."""
    if isinstance(made, Call) and isinstance(other, Call):
        return melds_after(view, made) == melds_after(view, other)
    if not (isinstance(made, Lay | Add) and isinstance(other, Lay | Add)):
        return made == other
    if set(made.cards) == set(other.cards):
        return _meld_number(made) == _meld_number(other)
    rest = _held(other) - _held(made) if _held(made) < _held(other) else _held(other)
    return any(_held(lay) == rest for lay in lays(view_after(view, made)))


def _meld_number(lay: Lay | Add) -> int | None:
    return lay.meld if isinstance(lay, Add) else None


def _held(lay: Lay | Add) -> Counter[Card]:
    return Counter(card.held for card in lay.cards)
