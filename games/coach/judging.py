"""Step 2: judging a decision, by playing its move and its rivals out on guessed deals."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots import options
from games.bots.model.network import load, network_name
from games.bots.model.policy import STAKE
from games.bots.model.translation import table_of
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals, mean_and_error, start_of
from games.rummy import Add, Call, Card, Gamble, Lay, Move, SeatView, Step, Take
from games.rummy.judge import depth_of, gamble_of, melds_after
from games.rummy.layouts import view_after
from games.rummy.legal import calls, lays, take_of

from .choices import Decision
from .stakes import judge_stake
from .verdicts import Verdict

MOST_RIVALS = 5
# The network's estimate stands in for the turns after these, whose luck would drown the move.
TURNS_AHEAD = 6

DEALS_A_HEAT = 20
DEALS_A_LAP = 64
MOST_DEALS = 320
SURE = 3.0  # standard errors: fewer would raise false alarms in a game of a hundred decisions
SMALLEST_LOSS, SMALLEST_GAIN = 5, 10  # the points that are worth a remark
WITHIN_REACH = 250  # points short of the target, from which the game may end in this round
SURE_WIN = 0.95 * STAKE


def judge(decision: Decision, seed: int) -> Verdict:
    """Return a verdict without reasons. The same view, move and seed give the same one."""
    line, view, made = decision
    rng = Random(seed)
    if rivals := rivals_of(view, made):
        if verdict := judge_stake(decision, rivals, Random(seed)):
            return verdict
        rival = strongest(view, rivals, rng)
        loss = clear_loss(view, made, rival, rng)
        if loss > 0:
            return Verdict(line, made, better=rival, points=loss)
        if loss < 0:
            return Verdict(line, made, worse=rival, gain=-loss)
    return Verdict(line, made)


def rivals_of(view: SeatView, made: Move) -> list[Move]:
    """Return the rivals of `made`, likeliest first. One that the model misses gets none."""
    ranked = [*calls(view), *_ranked_by_network(view)]
    if isinstance(made, Take):
        made = take_of(view, depth := depth_of(view.pile, made))
        # With jokers or twins, the model can miss the way to pay for it.
        if made not in ranked and gamble_of(view, depth) is not Gamble.LOST:
            return []
    others = [move for move in dict.fromkeys(ranked) if not leaves_open(view, made, move)]
    return others[:MOST_RIVALS]


def _ranked_by_network(view: SeatView) -> list[Move]:
    if not view.on_turn:
        return []
    table, network = table_of(view), load(network_name("expert", view.rules))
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


def strongest(view: SeatView, moves: Sequence[Move], rng: Random) -> Move:
    """Run heats, and drop the worse half after each."""
    totals = dict.fromkeys(moves, 0.0)
    while len(totals) > 1:
        deals = Deals(view, DEALS_A_HEAT, rng)
        totals = {move: total + _play(view, move, deals).sum() for move, total in totals.items()}
        ranked = sorted(totals, key=lambda move: -totals[move])
        totals = {move: totals[move] for move in ranked[: (len(ranked) + 1) // 2]}
    return next(iter(totals))


def clear_loss(view: SeatView, made: Move, rival: Move, rng: Random) -> int:
    """The points that `made` loses to `rival`: negative for a gain, and 0 if in doubt.

    The deals are new ones, so the luck that won the rival its heats does not count here.
    """
    samples = np.empty(0)
    while len(samples) < MOST_DEALS:
        deals = Deals(view, DEALS_A_LAP, rng)
        samples = np.append(samples, losses(view, made, rival, deals))
        loss, error = mean_and_error(samples)
        if _is_settled(loss, error, len(samples)):
            break
    if abs(loss) < _worth_saying(loss, error):
        return 0
    worse, better = (made, rival) if loss > 0 else (rival, made)
    return 0 if pays_in_the_game(view, worse, better, abs(loss), deals) else round(loss)


def losses(view: SeatView, made: Move, rival: Move, deals: Deals) -> Records:
    """What `made` loses to `rival` in this round, on each deal."""
    return _play(view, rival, deals) - _play(view, made, deals)


def pays_in_the_game(view: SeatView, worse: Move, better: Move, cost: float, deals: Deals) -> bool:
    """Giving up points is right if it wins the game, or does enough for the chance of that."""
    if max(view.totals) < view.rules.target - WITHIN_REACH:
        return False
    stake, other_stake = (
        (_play(view, move, deals, view.rules.target) - _play(view, move, deals)).mean()
        for move in (worse, better)
    )
    return bool(stake >= SURE_WIN or stake - other_stake >= cost)


def _play(view: SeatView, move: Move, deals: Deals, target: int = 0) -> Records:
    """The seat's margin on each deal. With a `target`, winning or losing the game counts too."""
    table, opening = start_of(view, move)
    table.target = target
    return deals.play(table, opening, TURNS_AHEAD)


def _worth_saying(loss: float, error: float) -> float:
    return max(SMALLEST_LOSS if loss > 0 else SMALLEST_GAIN, SURE * error)


def _is_settled(loss: float, error: float, deals: int) -> bool:
    """Whether more deals are unlikely to change what the coach says."""
    last_error = error * (deals / MOST_DEALS) ** 0.5
    hopeless = abs(loss) + error < _worth_saying(loss, last_error)
    return hopeless or abs(loss) > _worth_saying(loss, error) + 2 * error
