"""Tries the moves that a larger network likes on guessed deals, and drops the losers as it goes."""

from random import Random

import numpy as np

from games.rummy import Move, SeatView, Step
from games.rummy.legal import sure_takes

from . import medium, options
from .model.network import load, network_name
from .model.table import ModelTable
from .model.translation import table_of
from .options import Option
from .search.rollouts import Deals, mean_and_error
from .sight import draw_or_end

MOST_OPTIONS = 8
WORTH_A_LOOK = 20.0  # points behind the network's favourite
DEALS_AT_A_TIME = 48
MOST_PLAYOUTS = 1500
TURNS_AHEAD = 6
SURE = 2.0  # standard errors behind the leader, at which an option is dropped
TRUST = 8  # how many deals the network's own opinion counts as


def move(view: SeatView, rng: Random) -> Move:
    if view.step is Step.DRAW and not sure_takes(view):
        return draw_or_end(view)
    table = table_of(view)
    if ranked := _options(view, table):
        close = [option for option in ranked if option.value > ranked[0].value - WORTH_A_LOOK]
        return _race(view, table, close[:MOST_OPTIONS], rng)
    return medium.move(view, rng)  # a debt that the model sees no way to pay


def _options(view: SeatView, table: ModelTable) -> list[Option]:
    network = load(network_name("expert", view.rules))
    if view.step is Step.DRAW:
        return options.draws(view, table, network)
    both = options.plans(view, table, network) + options.throws(view, table, network)
    return sorted(both, key=lambda option: -option.value)


def _race(view: SeatView, table: ModelTable, runners: list[Option], rng: Random) -> Move:
    margins = np.empty((len(runners), 0))
    spent = 0
    while spent < MOST_PLAYOUTS and len({runner.move for runner in runners}) > 1:
        deals = Deals(view, DEALS_AT_A_TIME, rng)
        lap = [deals.play(table, runner.opening, TURNS_AHEAD) for runner in runners]
        margins = np.hstack([margins, lap])
        spent += DEALS_AT_A_TIME * len(runners)
        opinions = np.array([runner.value for runner in runners])
        standing = (margins.sum(axis=1) + TRUST * opinions) / (margins.shape[1] + TRUST)
        leader, *rest = np.argsort(-standing, kind="stable")
        staying = [leader] + [
            other
            for other in rest
            if standing[leader] - standing[other]
            < SURE * mean_and_error(margins[leader] - margins[other])[1]
        ]
        runners, margins = [runners[index] for index in staying], margins[staying]
    return runners[0].move
