"""Finding the mistakes that are not about a round's points, but about who wins the game."""

from collections.abc import Sequence
from random import Random

from games.bots.model.policy import STAKE
from games.bots.search import playout
from games.bots.search.compiled import Records
from games.bots.search.rollouts import Deals, start_of
from games.rummy import Move, SeatView
from games.rummy.scoring import laid_points

from .choices import Decision
from .sentences import Because
from .verdicts import Verdict

NEAR_THE_END = 100  # points short of the target, with those laid in the round
FIRST_LOOK, DEALS = 16, 150
ALMOST_SURE = 0.9  # how often a move must win the game, to be called a win
FAR_LIKELIER = 0.3  # the difference between two moves in how often they win it, or lose it


def judge_stake(decision: Decision, rivals: Sequence[Move], rng: Random) -> Verdict | None:
    """Return the verdict on a move that missed a win of the game, or gave the game away."""
    line, view, made = decision
    laid = laid_points(view.rules, view.melds, view.seats)
    if max(map(sum, zip(view.totals, laid, strict=True))) < view.rules.target - NEAR_THE_END:
        return None
    glance = Deals(view, FIRST_LOOK, rng)
    own = _results(view, made, glance).mean()
    if own > 1 - FAR_LIKELIER / 2:
        return None
    others = {rival: _results(view, rival, glance).mean() for rival in rivals}
    rival = max(others, key=others.__getitem__)
    if others[rival] - own < FAR_LIKELIER / 2:
        return None
    deals = Deals(view, DEALS, rng)  # new ones, without the luck that picked the rival
    better, worse = _results(view, rival, deals), _results(view, made, deals)
    wins, fewer_wins = (better > 0).mean(), (worse > 0).mean()
    if wins >= ALMOST_SURE and wins - fewer_wins >= FAR_LIKELIER:
        at_stake = Because.MISSED_WIN
    elif min((worse < 0).mean() - (better < 0).mean(), (better - worse).mean()) >= FAR_LIKELIER:
        at_stake = Because.GAVE_AWAY
    else:
        return None
    return Verdict(line, made, rival, round(STAKE * (better - worse).mean()), at_stake=at_stake)


def wins_as_often(view: SeatView, best: Move, moves: Sequence[Move], rng: Random) -> list[Move]:
    """Return those of `moves` that do about as well in the game as the best one."""
    deals = Deals(view, DEALS // 2, rng)
    enough = _results(view, best, deals).mean() - FAR_LIKELIER / 3
    return [move for move in moves if _results(view, move, deals).mean() >= enough]


def _results(view: SeatView, move: Move, deals: Deals) -> Records:
    """Return 1 for each deal on which this round wins the game, -1 if it loses it, and else 0."""
    return deals.ledgers(*start_of(view, move))[:, playout.GAME] / STAKE
